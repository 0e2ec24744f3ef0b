every(0.1, function()
  local player = find("players")[1]
  for _ = 1, player and math.min(1000 - #find("hunter"), 25) or 0 do
    local place = random_position(player, { least = 5, most = 60 })
    if place then spawn("hunter", place) end
  end
end)
