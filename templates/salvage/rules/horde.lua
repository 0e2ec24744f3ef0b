-- The endless horde is one encounter, which starts again a little larger each time it is cleared.
local upgrades = require "rules.upgrades"

local GROWTH <const> = 0.4
local FEROCITY <const> = 1.2
local REST <const> = 8
local horde = {}

function horde.begin()
  objective("horde"):show()
  timer("horde"):start(REST)
end

on("timer", "horde", function()
  encounter("horde"):start(1 + GROWTH * vars.wave)
  vars.wave = vars.wave + 1
end)

on("cleared", "horde", function()
  vars.score = vars.score + 100 * vars.wave
  checkpoint(marker("dropship"))
  upgrades.offer()
  timer("horde"):start(REST)
end)

-- Upgrades add up, so the horde must also hit harder, or a good team would never fall.
on("damage", function(blow)
  if blow.target.player then blow.amount = blow.amount * FEROCITY ^ vars.wave end
end)

return horde
