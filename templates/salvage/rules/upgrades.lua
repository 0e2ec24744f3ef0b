-- Each player is offered three upgrades of their own, and keeps the one that they pick for the run.
-- Each upgrade is a player's variable, which counts how often they have picked it.
local upgrades = {}

function upgrades.offer()
  for _, player in ipairs(players()) do
    local offers = { "hollow_points", "deadeye", "plating", "leech", "scavenger" }
    while #offers > 3 do table.remove(offers, math.random(#offers)) end
    player.vars.offers = offers
  end
end

on("message", "pick", function(player, pick)
  local name = player.vars.offers[pick.offer]
  if not name then return end
  player.vars[name] = player.vars[name] + 1
  player.vars.offers = {}
end)

on("damage", function(blow)
  local attacker, victim = blow.player, blow.target.player
  if attacker then
    local bonus = 0.2 * attacker.vars.hollow_points
    if blow.head then bonus = bonus + 0.5 * attacker.vars.deadeye end
    blow.amount = blow.amount * (1 + bonus)
  end
  if victim then blow.amount = blow.amount / (1 + 0.2 * victim.vars.plating) end
end)

on("death", function(death)
  local player = death.player
  if not player or death.victim.team ~= "enemies" then return end
  player.vars.credits = player.vars.credits + 2 * player.vars.scavenger
  if player.agent then player.agent:heal(4 * player.vars.leech) end
end)

return upgrades
