-- Debugs the function that runs before each of a player's moves, through nvim-dap's own commands.
local job, dap = ..., require("dap")
local case = ({
  quakec = {
    file = "client.qc", caller = "PlayerPreThink", at = { [[PlayerPreThink\s*=]], [[makevectors]] }, callee = "CheckRules",
    scope = "self", health = "health", think = "think", entry = "PlayerPostThink",
  },
  go = {
    file = "player/player.go", caller = "player.BeforeMove", at = { "func BeforeMove", "CheckLimits" }, callee = "player.Player.feelLiquid",
    scope = "p", health = "Health", think = "Think", entry = "AfterMove",
  },
})[job.language]

local stop, ended
dap.listeners.after.event_stopped.bench = function(_, body) stop = body end
dap.listeners.after.event_terminated.bench = function() ended = true end

local function request(command, arguments)
  local done, failure, result
  dap.session():request(command, arguments, function(err, body) done, failure, result = true, err, body end)
  Await(command, function() return done end)
  assert(not failure, command .. ": " .. tostring(failure))
  return result
end

-- Does something that lets logic run, and waits until the editor shows the next stop.
local function go(action, reason, name)
  local before = dap.session() and dap.session().current_frame
  stop = nil
  action()
  Await(reason, function()
    local frame = dap.session() and dap.session().current_frame
    return stop and (not name or frame and frame ~= before and frame.scopes and frame.scopes[1].variables)
  end)
  Same("the reason", stop.reason, reason)
  local frame = dap.session().current_frame
  if name then
    Same("the function", frame.name, name == true and frame.name or name)
    Same("the cursor", { vim.fn.expand("%:p"), vim.fn.line(".") }, { frame.source.path, frame.line })
  end
  return frame
end

local function evaluate(expression)
  return request("evaluate", { expression = expression, frameId = 1, context = "repl" }).result
end

local function named(list, name)
  return assert(vim.iter(list):find(function(item) return item.name == name end), name .. " is not listed")
end

local function open(parent) return request("variables", { variablesReference = parent.variablesReference }).variables end

local line = Visit(case.file, unpack(case.at))
dap.toggle_breakpoint("time > 2")
local config = vim.deepcopy(dap.configurations[job.language][job.port and 2 or 1])
config.port, config.program = job.port, not job.port and job.source or nil
local frame = go(function() dap.run(config) end, "breakpoint", case.caller)
Same("the line", frame.line, line)
assert(tonumber(evaluate("time")) > 2)
Say("a conditional breakpoint at %s:%d, at time %s", case.file, line, evaluate("time"))

assert(go(dap.step_over, "step", case.caller).line > line)
go(dap.step_into, "step", case.callee)
Same("the caller", request("stackTrace", { threadId = 1 }).stackFrames[2].name, case.caller)
frame = go(dap.step_out, "step", case.caller)
Say("over, into %s and out", case.callee)

local player = named(frame.scopes[1].variables, case.scope)
Same("the player", { player.value, named(open(player), case.health).value }, { "#1 player", "100" })
request("setVariable", { variablesReference = player.variablesReference, name = case.health, value = "40 + 2" })
Same("the new health", evaluate("#1.health"), "42")
local globals, edicts = open(named(frame.scopes, "Globals")), open(named(frame.scopes, "Edicts"))
Same("an edict", named(edicts, "#1").value, "#1 player")
Say("locals, %d globals, %d edicts; set a field", #globals, #edicts)

dap.clear_breakpoints()
request("setFunctionBreakpoints", { breakpoints = { { name = case.entry } } })
assert(go(dap.continue, "function breakpoint", true).name:find(case.entry))
request("setFunctionBreakpoints", { breakpoints = {} })
evaluate("#1.velocity = '0 0 200'")
request("setDataBreakpoints", { breakpoints = { { dataId = request("dataBreakpointInfo", { name = "#1.velocity" }).dataId } } })
go(dap.continue, "data breakpoint", true)
Say("a function breakpoint; %s", stop.text)
request("setDataBreakpoints", { breakpoints = {} })

dap.continue()
vim.wait(200)
go(function() dap.pause(1) end, "pause", true)
evaluate("#1." .. case.think .. " = 0")
evaluate("#1.nextthink = time + 0.1")
go(dap.continue, "exception")
Say("paused; stopped on an error: %s", stop.text)

if job.port then
  dap.disconnect({}, function() ended = true end)
else
  request("continue", { threadId = 1 })
end
Await("the end", function() return ended end)
