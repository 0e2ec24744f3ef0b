# A load test from several generators, which share the fleet's servers out among themselves.
# Each writes RESULTS/NUMBER.json, for 'sortie loadtest --merge'.
#   nomad job run -var workers=8 -var bots=100 -var results=/mnt/shared/load loadtest.nomad.hcl

variable "sortie" {
  description = "The program, which every client node must have"
  default     = "/usr/local/bin/sortie"
}

variable "workers" {
  default = 2
}

variable "bots" {
  description = "For each worker"
  default     = 50
}

variable "seconds" {
  default = 60
}

variable "results" {
  description = "A folder that every client node shares"
}

job "sortie-loadtest" {
  type = "batch"

  group "generator" {
    count = var.workers

    # A run that failed is a result, and is not tried again.
    restart {
      attempts = 0
    }

    reschedule {
      attempts  = 0
      unlimited = false
    }

    task "play" {
      driver = "raw_exec"

      template {
        destination = "local/servers"
        change_mode = "noop"
        data        = "{{ range nomadService \"sortie\" }}{{ .Address }}:{{ .Port }}\n{{ end }}"
      }

      template {
        destination = "local/play.sh"
        data        = <<-END
          set -eu
          count=$(wc -l < local/servers)
          [ "$count" -gt 0 ] || { echo "no server is registered" >&2; exit 1; }
          server=$(sort local/servers | sed -n "$((NOMAD_ALLOC_INDEX % count + 1))p")
          exec "$PROGRAM" loadtest --connect "$server" --bots ${var.bots} --duration ${var.seconds} \
              --seed "$NOMAD_ALLOC_INDEX" --link broadband --json > "$RESULTS/$NOMAD_ALLOC_INDEX.json"
        END
      }

      config {
        command = "/bin/sh"
        args    = ["local/play.sh"]
      }

      env {
        PROGRAM = var.sortie
        RESULTS = var.results
      }

      resources {
        cpu    = 500
        memory = 256
      }
    }
  }
}
