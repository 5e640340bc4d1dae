-- The start of every table script: finds the table, and checks that it is whole.
-- KEYS: table, log, keys, replies, then the script's own. The constants come from store.py.
local function open()
  local stored = redis.pcall('HMGET', KEYS[1], 'format', 'history', 'data', 'checksum', 'keyed')
  if stored.err then return 'damaged' end
  local format, history, data, checksum, keyed = unpack(stored)
  if (tonumber(format) or 0) > FORMAT then return 'newer' end
  local logged = redis.pcall('LLEN', KEYS[2])
  if not history and not data and logged == 0 then return 'missing', '', '', 0, 0 end
  local seq = history and tonumber(string.match(history, '^%d+'))
  if not (tonumber(format) and seq and data) or redis.sha1hex(data) ~= checksum
    or logged ~= math.min(seq, LOG_LENGTH) then
    return 'damaged'
  end
  return 'open', history, data, seq, logged, tonumber(keyed) or 0
end

local status, history, data, seq, logged, keyed = open()
if status == 'damaged' or status == 'newer' then return {status} end

-- A commit id is "<seq>-<nonce>", and each log entry starts with the nonce of its commit.
local function in_past(commit)
  local at, nonce = string.match(commit, '^(%d+)%-(.+)$')
  at = tonumber(at)
  if not at or at > seq or at <= seq - logged then return false end
  return string.sub(redis.call('LINDEX', KEYS[2], at - seq - 1), 1, NONCE_LENGTH) == nonce
end

