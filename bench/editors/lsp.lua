-- Edits a mod that descends from id's, as all have a T_Damage in combat.qc, and a dog that calls it.
local job = ...

local function errors()
  return vim.diagnostic.get(nil, { severity = vim.diagnostic.severity.ERROR })
end

local heard = 0
vim.api.nvim_create_autocmd("DiagnosticChanged", { callback = function() heard = heard + 1 end })
local defined = Visit("combat.qc", [[T_Damage\s*=]])
local combat = vim.api.nvim_get_current_buf()
Await("the first diagnostics", function() return heard > 0 end)
Same("errors at the start", errors(), {})

local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, method, params, 60000)))
  return answer.result, answer.err
end

local function has(list, key, value)
  return vim.iter(list):any(function(item) return item[key] == value end)
end

-- On a busy machine, the CPU time of the editor and the server says more than the clock. Only Linux tells it so.
local function cpu_ms()
  local total, own = 0, vim.fn.getpid()
  for _, pid in ipairs({ own, unpack(vim.api.nvim_get_proc_children(own)) }) do
    for _, file in ipairs(vim.fn.glob("/proc/" .. pid .. "/task/*/schedstat", false, true)) do
      total = total + vim.fn.readfile(file)[1]:match("%d+") / 1e6
    end
  end
  return total
end

-- From the keys going in to the editor holding the new diagnostics.
local body = Visit("combat.qc", [[T_Damage\s*=]], "{")
local times, cpu_before = {}, cpu_ms()
local function timed(keys, count)
  local start = vim.uv.hrtime()
  vim.cmd("silent " .. keys)
  Await(count .. " errors", function() return #errors() == count end)
  table.insert(times, (vim.uv.hrtime() - start) / 1e6)
  vim.wait(50)
end
for _ = 1, 20 do
  timed(("normal! %dGotarg.helth = 1;"):format(body), 1)
  Same("the error", { errors()[1].lnum, errors()[1].message }, { body, "helth is not declared; did you mean health?" })
  timed(("%ddelete"):format(body + 1), 0)
end
table.sort(times)
Say("diagnostics follow %d edits in a median of %.1f ms, at worst %.1f ms; CPU: %.1f ms an edit",
  #times, times[#times / 2], times[#times], (cpu_ms() - cpu_before) / #times)
assert(times[#times / 2] < 100, "too slow")

vim.api.nvim_buf_set_lines(0, body, body, true, { "targ.hea" })
vim.fn.cursor(body + 1, 8)
local offered = ask("textDocument/completion").items
assert(has(offered, "label", "health") and not has(offered, "label", "targ"), vim.inspect(offered))
vim.api.nvim_buf_set_lines(0, body, body + 1, true, { "T_Damage(targ, attack" })
vim.fn.cursor(body + 1, 21)
assert(has(ask("textDocument/completion").items, "label", "attacker"))
Same("the parameter", ask("textDocument/signatureHelp").activeParameter, 1)
vim.api.nvim_buf_set_lines(0, body, body + 1, true, {})

Visit(vim.fs.basename(vim.fn.globpath(job.source, "*dog.qc", false, true)[1]), [[^\s*\zsT_Damage]])
Await("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
assert(ask("textDocument/hover").contents.value:find("entity inflictor", 1, true))
local references = ask("textDocument/references", { context = { includeDeclaration = true } })
vim.lsp.buf.definition()
Await("the jump", function() return vim.api.nvim_get_current_buf() == combat end)
Same("the definition", vim.fn.line("."), defined)
local symbols = ask("textDocument/documentSymbol")
assert(has(symbols, "name", "T_Damage") and has(ask("workspace/symbol", { query = "radiusdam" }), "name", "T_RadiusDamage"))
Say("completion, signature, hover, definition, %d references, %d symbols", #references, #symbols)

-- A renaming must leave a program that builds, with the same statements.
local function build()
  local result = vim.system({ (vim.lsp.get_clients()[1].config.cmd)[1], "build", "-q", vim.fn.expand("%:p:h"), "-o", vim.fn.tempname() .. "/progs.dat" }):wait()
  return assert(result.stdout:match("%d+ statements"), result.stderr)
end
local before = build()
assert(select(2, ask("textDocument/rename", { newName = "damage" })), "a parameter hides the new name, and yet it was taken")
vim.lsp.buf.rename("InflictDamage")
Await("the renaming", function() return vim.api.nvim_get_current_line():find("InflictDamage") end)
vim.cmd("silent wall")
Same("the renamed program", build(), before)
Same("its references", #ask("textDocument/references", { context = { includeDeclaration = true } }), #references)
Say("renamed in %d files, and it builds to the same %s", #vim.api.nvim_list_bufs(), before)
