-- When a diver's shield breaks, it chills the enemies around them.
on("shield_broken", function(agent)
  if agent.player then blast("shield_burst", agent, agent) end
end)
