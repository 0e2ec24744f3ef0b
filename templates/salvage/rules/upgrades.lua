-- Each player is offered three upgrades of their own, and keeps the one that they pick for the run.
-- The upgrades are statuses, in upgrades.toml.
local upgrades = {}

function upgrades.offer()
  for _, player in ipairs(players()) do
    local offers = { "hollow_points", "plating", "capacitor", "quick_hands", "scavenger" }
    while #offers > 3 do table.remove(offers, math.random(#offers)) end
    player.vars.offers = offers
  end
end

on("message", "pick", function(player, pick)
  local name = player.vars.offers[pick.offer]
  if not name then return end
  player:apply(name)
  player.vars.offers = {}
end)

return upgrades
