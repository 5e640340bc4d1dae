-- The start of every table script: finds the table, and checks that it is whole.
-- The constants come from store.py. Every reply starts with a status and Redis's time.
local TABLE, LOG, REQUEST_KEYS, REPLIES, SPARED = unpack(KEYS)
-- The arguments are pairs of a name and a value. A list's name comes once for each of its items.
local given = {entries = {}, webhooks = {}, forgotten_seats = {}, seen = {},
  erased_seqs = {}, erased_entries = {}, erased_replies = {}}
for at = 1, #ARGV, 2 do
  local name, value = ARGV[at], ARGV[at + 1]
  if given[name] then table.insert(given[name], value) else given[name] = value end
end
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

local stored_presence
local function open()
  local fields = redis.pcall('HMGET', TABLE, 'format', 'history', 'data', 'checksum', 'logged',
    'keyed', 'replies', 'reply_bytes', 'log_bytes', 'presence')
  if fields.err then return 'damaged' end
  local format, history, data, checksum, expected, keyed, replies, reply_bytes, log_bytes =
    unpack(fields)
  stored_presence = fields[10]
  if (tonumber(format) or 0) > FORMAT then return 'newer' end
  local logged = redis.pcall('LLEN', LOG)
  if not history and not data and logged == 0 then return 'missing', '', '', 0, 0, {} end
  local seq = history and tonumber(string.match(history, '^%d+'))
  -- Format 1 didn't record the log's length.
  if not (tonumber(format) and seq and data) or redis.sha1hex(data) ~= checksum
    or logged ~= (tonumber(expected) or math.min(seq, LOG_LENGTH)) then
    return 'damaged'
  end
  return 'open', history, data, seq, logged, {keyed = tonumber(keyed), replies = tonumber(replies),
    reply_bytes = tonumber(reply_bytes), log_bytes = tonumber(log_bytes)}
end

local status, history, data, seq, logged, counts = open()
if status == 'damaged' or status == 'newer' then return {status, now} end

-- A commit id is "<seq>-<nonce>", and each log entry starts with the nonce of its commit.
local function in_past(commit)
  local at, nonce = string.match(commit, '^(%d+)%-(.+)$')
  at = tonumber(at)
  if not at or at > seq or at <= seq - logged then return false end
  return string.sub(redis.call('LINDEX', LOG, at - seq - 1), 1, NONCE_LENGTH) == nonce
end

-- Replaces entries of the log with ones that lack their typed words. Returns how much it grew.
local function erase_entries()
  local growth = 0
  for at, entry in ipairs(given.erased_entries) do
    local index = given.erased_seqs[at] - seq - 1
    local old = index < 0 and redis.call('LINDEX', LOG, index)
    if old then
      redis.call('LSET', LOG, index, entry)
      growth = growth + #entry - #old
    end
  end
  return growth
end

