-- A little of much of Lua.
local t = setmetatable({}, { __index = function(_, k) return k .. "?" end })
for i = 1, 40 do t[#t + 1] = (i * 7919) % 31 / 2 end
table.sort(t, function(a, b) return a > b or false end)
print(table.concat(t, " ", 1, 5), t.missing, 7 // 2, 7 % -3, 2 ^ 0.5, 1 << 4)
print(("one two 33"):gsub("(%a+) ?", "<%1>"), ("%5.2f %q %x"):format(1.5, "a\n", 255))
print(pcall(error, "x"), select("#", table.unpack(t)), tonumber("0x1p4"), utf8.char(955))
local co = coroutine.wrap(function(...) for _, v in ipairs { ... } do coroutine.yield(v) end end)
print(co(1, 2), co(), load("return 1 +"), load("local a <const> = 3 goto b ::b:: return a")())
print(string.pack("<i2z", 5, "s"):byte(1, -1))
collectgarbage()
