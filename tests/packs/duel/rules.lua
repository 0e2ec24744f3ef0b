local KILLS_TO_WIN <const> = 10

on("join", function(player)
  player:set_loadout(player.seat % 2 == 0 and "red" or "blue")
end)

on("spawn", function(agent)
  agent:teleport(random_position(zone(agent.faction), { most = 3 }))
end)

on("death", function(death)
  local scorer = death.victim.faction == "red" and "blue" or "red"
  vars[scorer] = vars[scorer] + 1
  if vars[scorer] == KILLS_TO_WIN then win(scorer) end
end)
