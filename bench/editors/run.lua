-- Runs one script, given the job and the folders of the plug-ins.
local script, job = arg[1], vim.json.decode(arg[2])
vim.opt.runtimepath:append({ arg[3], arg[4] ~= "" and arg[4] or nil })
vim.cmd("filetype on | set shortmess+=F report=9999")
require("temblor").setup({ qcmod = job.qcmod })

function Say(format, ...) io.stdout:write("  " .. format:format(...) .. "\n") end

function Await(what, done)
  assert(vim.wait(60000, done, 1), "waited in vain for " .. what)
end

function Same(what, got, want)
  assert(vim.deep_equal(got, want), ("%s: got %s, want %s"):format(what, vim.inspect(got), vim.inspect(want)))
end

-- Opens a file, and puts the cursor on each pattern in turn.
function Visit(file, ...)
  vim.cmd.edit(vim.fn.fnameescape(job.source .. "/" .. file))
  vim.fn.cursor(1, 1)
  for _, pattern in ipairs({ ... }) do
    assert(vim.fn.search(pattern, "W") > 0, pattern .. " is not in " .. file)
  end
  return vim.fn.line(".")
end

assert(loadfile(script))(job)
