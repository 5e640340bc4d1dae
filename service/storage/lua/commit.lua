-- Commits a change. With no `commit` it only makes the checks, to confirm a refusal.
-- Lua never rolls back, so everything is checked before the first write to the table.
-- `given` has the fields of `Checks` and `Write` in store.py.
local base, request_key, commit = given.base, given.request_key, given.commit
local RATE, OUTBOX = KEYS[6], KEYS[7]
if status == 'missing' and base ~= '' then return {status, now} end

-- Sent twice, because the first reply was lost.
if base ~= history and commit and in_past(commit) then return {'committed', now, 0, leases()} end

if request_key ~= '' then
  if not retries_are_whole() then return {'damaged', now} end
  local reply = kept_reply(request_key)
  if reply then return {'repeated', now, reply} end
end

if base ~= history then return {'conflict', now, data, leases()} end

local ahead = given.assumed_time - now
if ahead > MOST_AHEAD_MS or -ahead > tonumber(given.most_behind_ms) then
  return {'conflict', now, '', ''}
end

-- What is left of Redis's memory is kept for the games in play.
if status == 'missing' and commit then
  local info = redis.pcall('INFO', 'memory')
  local function figure(name)
    return type(info) == 'string' and tonumber(string.match(info, '\n' .. name .. ':(%d+)')) or 0
  end
  local used = figure('used_memory') - figure('mem_not_counted_for_evict')
  local most = figure('maxmemory')
  if most > 0 and used > most * SHARE_FOR_NEW_TABLES then return {'crowded', now} end
end

local wait = 0 -- Until the seat may act again, once it has used up its limit.
if tonumber(given.most) > 0 then
  local used = redis.call('INCR', RATE)
  if used == 1 then redis.call('PEXPIRE', RATE, RATE_WINDOW_MS) end
  if used >= tonumber(given.most) then wait = redis.call('PTTL', RATE) end
  if used > tonumber(given.most) then return {'limited', now, wait} end
end
if not commit then return {'committed', now, wait, lease(REQUEST_LEASE_MS)} end

local log_bytes = counts.log_bytes or total_size(LOG)
reply_bytes = reply_bytes or total_size(REPLIES)
-- A full Redis refuses only a script's first write, which must therefore be one that grows,
-- unless this commit is to go through all the same.
if given.even_when_full == '1' then redis.call('HDEL', TABLE, '') end
for _, entry in ipairs(given.entries) do
  seq = seq + 1
  logged, log_bytes = redis.call('RPUSH', LOG, entry), log_bytes + #entry
end
log_bytes = log_bytes + erase_entries()
if #given.erased_replies > 0 then blank_replies(given.erased_replies) end
local most = math.min(LOG_LENGTH, seq - given.first_kept_seq + 1)
while logged > 1 and (logged > most or log_bytes > LOG_BYTES) do
  logged, log_bytes = logged - 1, log_bytes - #redis.call('LPOP', LOG)
end
if request_key ~= '' then keep_reply(given.replied_to, request_key, given.reply) end
redis.call('HSET', TABLE, 'format', FORMAT, 'history', commit, 'data', given.data,
  'checksum', given.checksum, 'logged', logged, 'log_bytes', log_bytes,
  'keyed', keyed, 'replies', replies, 'reply_bytes', reply_bytes)
for _, seat in ipairs(given.forgotten_seats) do forget_seat(seat) end
-- What is owed outlives a table that is deleted or soon expires.
for _, webhook in ipairs(given.webhooks) do redis.call('ZADD', OUTBOX, seq, webhook) end
if #given.webhooks > 0 then redis.call('PEXPIRE', OUTBOX, OUTBOX_LIFETIME_MS) end
for key = 1, 5 do redis.call('PEXPIRE', KEYS[key], given.lifetime_ms) end
-- The table's key names its channel. A refused PUBLISH must not fail a finished commit.
redis.pcall('PUBLISH', TABLE, commit)
return {'committed', now, wait, lease(REQUEST_LEASE_MS)}
