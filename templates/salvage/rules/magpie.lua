-- The magpie runs past everyone to rob the richest diver. Whoever kills it gets what it stole.
-- Its tree, trees/magpie.xml, calls these two.
local THEFT <const> = 20
local REACH <const> = 2

local function richest_diver()
  local divers = find("players")
  table.sort(divers, function(a, b) return a.player.vars.credits > b.player.vars.credits end)
  return divers[1]
end

brain("richest_diver", richest_diver)

brain("steal", function(magpie)
  local diver = richest_diver()
  if not diver or distance(magpie, diver) > REACH then return false end
  local stolen = math.min(THEFT, diver.player.vars.credits)
  diver.player.vars.credits = diver.player.vars.credits - stolen
  magpie.vars.bounty = magpie.vars.bounty + stolen
  return true
end)
