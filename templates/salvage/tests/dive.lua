-- Seats a player for each name, readies them all, and waits for the ramp to open.
return function(...)
  local team = {}
  for index, name in ipairs({ ... }) do team[index] = join(name) end
  for _, player in ipairs(team) do player:post("ready", { ready = true }) end
  run_until(function() return objective("lobby").state == "hidden" end, 4)
  return table.unpack(team)
end
