# Verifies a folder of replays in shards. Each writes RESULTS/NUMBER.jsonl, with a line for each of
# its replays, and fails unless all of them are ok.
#   nomad job run -var shards=16 -var replays=/mnt/shared/replays -var results=/mnt/shared/verdicts verify.nomad.hcl

variable "sortie" {
  description = "The program, which every client node must have"
  default     = "/usr/local/bin/sortie"
}

variable "shards" {
  default = 2
}

variable "replays" {
  description = "A folder that every client node shares"
}

variable "results" {
  description = "Another"
}

job "sortie-verify" {
  type = "batch"

  group "shard" {
    count = var.shards

    # Verifying again would give the same verdicts.
    restart {
      attempts = 0
    }

    reschedule {
      attempts  = 0
      unlimited = false
    }

    task "verify" {
      driver = "raw_exec"

      config {
        command = "/bin/sh"
        args = [
          "-c", "exec \"$0\" replay verify \"$1\" --shards \"$2\" --shard \"$3\" --json > \"$4/$3.jsonl\"",
          var.sortie, var.replays, var.shards, "${NOMAD_ALLOC_INDEX}", var.results,
        ]
      }

      resources {
        cpu    = 500
        memory = 256
      }
    }
  }
}
