# A fleet of dedicated servers, registered as the service "sortie".
#   nomad job run -var count=10 -var settings=/etc/sortie/server.toml servers.nomad.hcl

variable "sortie" {
  description = "The program, which every client node must have"
  default     = "/usr/local/bin/sortie"
}

variable "count" {
  default = 2
}

variable "matches" {
  description = "The most that each server runs at once"
  default     = 25
}

variable "replays" {
  description = "A folder that every client node has"
  default     = "/var/lib/sortie/replays"
}

variable "settings" {
  description = "A TOML file with any other settings"
  default     = ""
}

job "sortie-servers" {
  type = "service"

  update {
    max_parallel     = 1
    min_healthy_time = "5s"
  }

  group "server" {
    count = var.count

    network {
      port "game" {}
      port "http" {}
    }

    # Nomad has no check for UDP, so this asks over HTTP whether the server ticks.
    service {
      name     = "sortie"
      provider = "nomad"
      port     = "game"

      check {
        type     = "http"
        port     = "http"
        path     = "/healthz"
        interval = "2s"
        timeout  = "1s"

        check_restart {
          limit = 3
          grace = "60s"
        }
      }
    }

    service {
      name     = "sortie-metrics"
      provider = "nomad"
      port     = "http"
    }

    restart {
      attempts = 5
      interval = "5m"
      delay    = "2s"
    }

    task "serve" {
      driver       = "raw_exec"
      kill_signal  = "SIGTERM"
      kill_timeout = "30s"

      config {
        command = var.sortie
        args = [
          "serve", "--matches", var.matches, "--record", var.replays, "--record-limit", "20000",
          "--bind", "${NOMAD_IP_game}", "--port", "${NOMAD_PORT_game}",
          "--http-bind", "${NOMAD_IP_http}", "--http-port", "${NOMAD_PORT_http}",
          "--bans", "${var.replays}/bans-${NOMAD_ALLOC_INDEX}.json",
          "--log-format", "json", "--recover", "--hand-over",
        ]
      }

      env {
        SORTIE_CONFIG = var.settings
      }

      resources {
        cpu    = 500
        memory = 256
      }
    }
  }
}
