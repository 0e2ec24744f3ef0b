local WAVES <const> = 5
local BUILDING_SECONDS <const> = 10
local BOUNTY <const> = { runner = 5, ogre = 20 }
local TOLL <const> = { runner = 1, ogre = 3 }

local keep, raid = zone("keep"), encounter("raid")
local prepare, defend = objective("prepare"), objective("defend")

local function wait_for_wave()
  prepare:show()
  timer("prepare"):start(BUILDING_SECONDS)
end

on("start", function()
  defend:lead("hold", keep)
  wait_for_wave()
end)

on("timer", "prepare", function()
  prepare:hide()
  vars.wave = vars.wave + 1
  defend:progress(vars.wave - 1, WAVES)
  raid:start(vars.wave)
end)

on("cleared", "raid", function()
  defend:progress(vars.wave, WAVES)
  if vars.wave >= WAVES then win() else wait_for_wave() end
end)

on("spawn", function(agent)
  if TOLL[agent.def] then agent:order(keep) end
end)

on("enter", "keep", function(entity)
  if not TOLL[entity.def] then return end
  vars.lives = math.max(0, vars.lives - TOLL[entity.def])
  entity:remove()
  if vars.lives == 0 then lose() end
end)

on("death", function(death)
  local player, bounty = death.player, BOUNTY[death.victim.def]
  if player and bounty then player.vars.gold = player.vars.gold + bounty end
end)
