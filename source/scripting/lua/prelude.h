#pragma once

#include <string_view>

namespace petri {

// The rest of Lua's library, made from what the sandbox allows. It has no power that a script
// lacks.
inline constexpr std::string_view lua_prelude = R"lua(
local g, petri = ...
local open, concat, pack = io.open, table.concat, table.pack
local error, load, pcall, tostring, type = error, load, pcall, tostring, type

function golly() return g end

-- Code from files
local function load_named(text, name, ...) return load(text, "@" .. name, "t", ...) end
function loadfile(path, _, ...)
  local ok, text = pcall(petri.loadfile, path)
  if not ok then return nil, text end
  return load_named(text, path:match("[^/\\]*$"), ...)
end
function dofile(path)
  local chunk, problem = loadfile(path)
  return (chunk or error(problem, 0))()
end
local loaded, preload = package.loaded, {}
package.preload, package.cpath, loaded.package = preload, "", package
package.path = "?.lua;?/init.lua"
package.config = (g.os() == "Windows" and "\\" or "/") .. "\n;\n?\n!\n-\n"
function require(name)
  if loaded[name] then return loaded[name] end
  local chunk, problem = preload[name]
  if not chunk then chunk, problem = load_named(petri.require(name, package.path)) end
  local module = (chunk or error(problem, 0))(name)
  if module ~= nil then loaded[name] = module elseif loaded[name] == nil then loaded[name] = true end
  return loaded[name]
end

-- What is printed is shown, a line at a time.
local console = {}
function console:write(...) petri.print(concat{...}) return self end
function console:flush() return self end
console.close, console.setvbuf = console.flush, console.flush
function print(...)
  local words = pack(...)
  for at = 1, words.n do words[at] = tostring(words[at]) end
  console:write(concat(words, " "), "\n")
end

local input, output = nil, console
local function opened(file, mode)
  if type(file) ~= "string" then return file end
  local handle, problem = open(file, mode)
  return handle or error(problem, 3)
end
local function reader()
  return input or error("a script has no standard input; ask with g.getstring", 3)
end
io.stdout, io.stderr = console, console
function io.input(file) input = opened(file, "r") or input return input end
function io.output(file) output = opened(file, "w") or output return output end
function io.read(...) return reader():read(...) end
function io.write(...) return output:write(...) end
function io.flush() return output:flush() end
function io.close(file) return (file or output):close() end
function io.lines(path, ...)
  if path == nil then return reader():lines(...) end
  local file = opened(path, "r")
  return file:lines(...), nil, nil, file
end

local temporaries = 0
function os.tmpname()
  temporaries = temporaries + 1
  return g.getdir("temp") .. "temporary-" .. temporaries
end
function io.tmpfile() return open(os.tmpname(), "w+b") end
function os.getenv() return nil end
function os.setlocale() return "C" end
function os.exit() g.exit() end

local create, resume = coroutine.create, coroutine.resume
local function results(ok, ...)
  if not ok then error(..., 0) end
  return ...
end
function coroutine.wrap(body)
  local routine = create(body)
  return function(...) return results(resume(routine, ...)) end
end
)lua";

}  // namespace petri
