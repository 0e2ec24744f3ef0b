-- Each event leaves a line in the log, which the tests read.
local function note(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = tostring(words[i]) end
  if #vars.log == 64 then table.remove(vars.log, 1) end
  table.insert(vars.log, table.concat(words, " "))
end

local function name(entity) return entity and (entity.alive and entity.def or "gone") end

on("start", function() note("start") end)
on("level", function(level) note("level", level.name, level.restarted) end)
on("finish", function(outcome) note("finish", outcome) end)
on("tick", function() vars.ticks = vars.ticks + 1 end)
every(1, function() vars.seconds = vars.seconds + 1 end)
on("join", function(player) note("join", player.name, player.human) end)
on("leave", function(player) note("leave", player.name, player.seat) end)
on("timer", "egg", function(egg) note("timer", egg.name, egg.running) end)
on("spawn", "dummy", function(agent) note("spawn", agent.def) end)
on("hit", function(hit) note("hit", hit.target.def, hit.amount, hit.type, hit.projectile) end)
on("down", function(agent, by) note("down", agent.def, name(by)) end)
on("revive", function(agent, by) note("revive", agent.player.name, by.player.name) end)
on("broken", function(prop) note("broken", prop.def) end)
on("launch", "arrow", function(shot) note("launch", shot.projectile, name(shot.source)) end)
on("impact", function(shot) note("impact", shot.projectile, shot.target and shot.target.def) end)
on("expiry", "arrow", function(shot) note("expiry", shot.projectile) end)
on("fire", function(burning) note("fire", burning.def) end)
on("pickup", "coin", function(agent, item) note("pickup", agent.player.name, item) end)
on("use", "lever", function(lever, agent) note("use", lever.marker.name, agent.player.name) end)
on("enter", "pad", function(entity, pad) note("enter", name(entity), pad.name) end)
on("exit", function(entity, pad) note("exit", name(entity), pad == zone("pad")) end)
on("wave", "horde", function(horde) note("wave", horde.name) end)
on("cleared", function(horde) note("cleared", horde.name) end)
on("arrival", function(agent, arrived) note("arrival", agent.def, arrived) end)
on("ability", "spell", function(agent, _, target) note("ability", agent.def, name(target)) end)
on("level_script", function(script) note("level_script", script) end)

on("damage", "dummy", function(blow)
  if blow.target:has("marked") then blow.amount = blow.amount * 1.5 end
end)

on("death", "dummy", function(death)
  note("death", death.victim.alive, death.type, name(death.killer))
  if death.player then
    death.player.vars.credits = death.player.vars.credits + death.victim.vars.bounty
  end
end)

on("message", "buy", function(player, order)
  player.vars.credits = order.offer
  player:send("news", { offers = { order.offer, 2 } })
  send("news", { text = player.name })
  print(player.name, "bought", order.offer)
end)

brain("anger", function() return vars.angry end)
brain("burrow", function() return marker("hoard").position end)
brain("dig", function(agent)
  agent.vars.bounty = agent.vars.bounty + 1
  if agent.vars.bounty < 10 then return "running" end
  vars.angry = false
  spawn("dummy", agent)
  return true
end)
