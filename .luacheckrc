-- The globals are those that the generated reference lists, so this cannot fall behind the bindings.
std = "lua54"
max_line_length = 110
read_globals = { "match" }
globals = { "vars" }
files["**/*_test.lua"] = { read_globals = {} }

local listed = read_globals
for line in io.lines("docs/script-api.md") do
  if line == "## Tests" then listed = files["**/*_test.lua"].read_globals end
  table.insert(listed, line:match("^| `([%l_]+)%("))
end

-- A test's helpers have its functions too.
files["templates/*/tests"] = files["**/*_test.lua"]
