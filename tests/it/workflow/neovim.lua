-- Mends `CBV(B0), CBV()` as a user would. Arguments: the folder that has rootsig, and the file.
local programs, file = arg[1], arg[2]
vim.env.PATH = programs .. (vim.fn.has("win32") == 1 and ";" or ":") .. vim.env.PATH

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 10), "gave up waiting for " .. what)
end

local function diagnostic(code)
  return vim.iter(vim.diagnostic.get(0)):find(function(it) return it.code == code end)
end

vim.cmd.edit(vim.fn.fnameescape(file))
wait_for("a diagnostic", function() return diagnostic("wrong-register") ~= nil end)
local wrong = diagnostic("wrong-register")
io.stdout:write(("%s at %d\n"):format(wrong.code, wrong.col))

vim.api.nvim_win_set_cursor(0, { wrong.lnum + 1, wrong.col })
vim.lsp.buf.code_action({ apply = true })
wait_for("the fix", function() return diagnostic("wrong-register") == nil end)

-- Keys that are fed leave Insert mode as they run out, so the wait for the menu is a key too.
vim.keymap.set("i", "<F2>", function()
  wait_for("completions", function() return #vim.fn.complete_info({ "items" }).items > 0 end)
end)
vim.o.completeopt = "menuone,noinsert"
vim.fn.search("CBV()", "e")
vim.api.nvim_feedkeys(vim.keycode("i<C-x><C-o><F2><C-y><Esc>"), "tx", false)
wait_for("a clean buffer", function() return #vim.diagnostic.get(0) == 0 end)
vim.cmd("silent write")
