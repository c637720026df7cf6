std = "lua54"
max_line_length = 120

-- The prelude's job is to replace parts of the standard library.
files["core/script/prelude.lua"] = { read_globals = { "print_line" }, ignore = { "121", "122" } }
-- Declarations only.
files["schemas/satchel.lua"] = { allow_defined_top = true, ignore = { "131", "212" } }

-- World scripts define hooks as globals, and use what schemas/satchel.lua declares.
local api = { "state" }
for name in io.open("schemas/satchel.lua"):read("*a"):gmatch("\nfunction ([%w_]+)") do
  api[#api + 1] = name
end
files["examples"] = { globals = api, allow_defined_top = true, ignore = { "131" } }
