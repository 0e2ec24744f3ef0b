-- Players choose a class in the dropship. Its ramp opens once they are all ready.
local horde = require "rules.horde"
local mission = require "rules.mission"

local CLASSES <const> = { "trooper", "engineer", "medic" }
local MODES <const> = { mission = mission.begin_stage, horde = horde.begin }
local lobby = objective("lobby")
local countdown = timer("lobby") -- Clients are shown a timer with the objective of its name.

on("level", function()
  assert(MODES[vars.mode], "the mode must be mission or horde")
  lobby:show()
end)

-- Those who come with no class are dealt one, so that a team has a mix.
on("join", function(player)
  if not player.loadout then player:set_loadout(CLASSES[player.seat % #CLASSES + 1]) end
end)

on("message", "class", function(player, class)
  for _, name in ipairs(CLASSES) do
    if class.name == name then player:set_loadout(name) end
  end
end)

on("message", "ready", function(player, message)
  player.vars.ready = message.ready
end)

every(0.25, function()
  if lobby.state ~= "active" then return end
  local ready = 0
  for _, player in ipairs(players()) do
    if player.vars.ready then ready = ready + 1 end
  end
  lobby:progress(ready, #players())
  if ready == 0 or ready < #players() then
    countdown:stop()
  elseif not countdown.running then
    countdown:start(3)
  end
end)

on("timer", "lobby", function()
  lobby:hide()
  open_door("ramp")
  MODES[vars.mode]()
end)
