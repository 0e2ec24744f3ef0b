# For './dev cluster': an agent that looks for nothing outside this machine.
disable_update_check = true
bind_addr            = "127.0.0.1"

consul {
  auto_advertise   = false
  server_auto_join = false
  client_auto_join = false
}

client {
  network_interface = "lo"
  cpu_total_compute = 4000

  options = {
    "fingerprint.denylist" = "env_aws,env_gce,env_azure,env_digitalocean,consul,vault"
    "driver.allowlist"     = "raw_exec"
  }
}

plugin "raw_exec" {
  config {
    enabled = true
  }
}
