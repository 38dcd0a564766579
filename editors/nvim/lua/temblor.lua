-- QuakeC's language server for Neovim 0.10 or later and, if nvim-dap is installed, the debugger for QuakeC and QuakeGo.
local M = {}

local function setup_language(qcmod)
  vim.filetype.add({ extension = { qc = "quakec", qh = "quakec" }, pattern = { [".*progs%.src"] = "quakec" } })
  vim.api.nvim_create_autocmd("FileType", {
    pattern = "quakec",
    group = vim.api.nvim_create_augroup("temblor", {}),
    callback = function(event)
      vim.bo[event.buf].syntax, vim.bo[event.buf].commentstring = "c", "// %s"
      vim.lsp.start({
        name = "qcmod",
        cmd = { qcmod, "lsp" },
        root_dir = vim.fs.root(event.buf, "progs.src"),
        flags = { debounce_text_changes = 10 }, -- the server keeps up with typing
      })
    end,
  })
end

local function setup_debugger(dap, qcmod)
  dap.adapters.temblor = function(start, config)
    if config.request == "attach" then
      start({ type = "server", host = config.host or "127.0.0.1", port = config.port or 2345 })
    else
      start({ type = "executable", command = qcmod, args = { "dap", "-stdio" } })
    end
  end
  for _, language in ipairs({ "quakec", "go" }) do
    dap.configurations[language] = vim.list_extend(dap.configurations[language] or {}, {
      { type = "temblor", request = "launch", name = "Temblor: simulate", program = "${workspaceFolder}" },
      { type = "temblor", request = "attach", name = "Temblor: attach to the game" },
    })
  end
end

---@param options? { qcmod?: string } the program, if it is not on the PATH
function M.setup(options)
  local qcmod = options and options.qcmod or "qcmod"
  setup_language(qcmod)
  local installed, dap = pcall(require, "dap")
  if installed then
    setup_debugger(dap, qcmod)
  end
end

return M
