-- Does what a user would in the open source file, and prints what the editor showed as JSON.
local function wait_for(what, find)
  assert(vim.wait(15000, function() return find() ~= nil end, 20), 'Never saw ' .. what)
  return find()
end

local function story()
  local source = vim.api.nvim_get_current_buf()
  local flagged = wait_for('a diagnostic', function() return vim.diagnostic.get(source)[1] end)
  local mark = wait_for('a mark', function() return vim.lsp.inlay_hint.get({ bufnr = source })[1] end)

  vim.api.nvim_win_set_cursor(0, { flagged.lnum + 1, flagged.col })
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
  vim.wait(15000, function() return #vim.diagnostic.get(source) == 0 end, 20)

  return {
    flagged = { code = flagged.code, line = flagged.lnum, column = flagged.col },
    mark = mark.inlay_hint.label,
    policy = table.concat(vim.api.nvim_buf_get_lines(vim.fn.bufnr('hotpath/policy.toml'), 0, -1, true), '\n'),
    problems_left = #vim.diagnostic.get(source),
  }
end

local _, seen = pcall(story)
io.stdout:write(vim.json.encode(seen))
vim.cmd('qall!')
