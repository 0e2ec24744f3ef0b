-- A ping goes to everyone. The server adds the name, so no one can ping as another.
on("message", "ping", function(player, ping)
  send("pinged", { by = player.name, at = ping.at })
end)
