test("two teams play to a winner, and no one hurts a teammate", function()
  local seats = { autoplay(), autoplay(), autoplay(), autoplay() }
  expect(seats[1].agent:is_hostile_to(seats[2]))
  expect(seats[1].agent:is_hostile_to(seats[3]), false)
  run_until(function() return match.outcome == "won" end, 600)
  expect(math.max(vars.red, vars.blue), 10)
  expect(seats[1].kills + seats[3].kills, vars.red)
end)
