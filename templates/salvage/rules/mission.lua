-- The mission is a list of stages. Each ends when none of its objectives is still active.
local upgrades = require "rules.upgrades"

local STAGES <const> = {
  { objectives = { "relay", "nests" }, respawn_at = "dropship" },
  { objectives = { "barricade", "battery" }, respawn_at = "bow" },
  { objectives = { "cart" }, respawn_at = "hold" },
  { objectives = { "extract" }, respawn_at = "bow" },
}

-- Each objective's file puts the function that sets it up in `setup`, under its name.
local mission = { setup = {} }

function mission.begin_stage()
  local stage = assert(STAGES[vars.stage], "the mission has no such stage")
  checkpoint(marker(stage.respawn_at, "checkpoint"))
  for _, name in ipairs(stage.objectives) do
    objective(name):show()
    mission.setup[name]()
  end
end

function mission.advance()
  for _, name in ipairs(STAGES[vars.stage].objectives) do
    if objective(name).state == "active" then return end
  end
  if vars.stage == #STAGES then return win() end
  vars.stage = vars.stage + 1
  upgrades.offer()
  mission.begin_stage()
end

function mission.complete(goal)
  goal:complete()
  vars.score = vars.score + 500
  mission.advance()
end

return mission
