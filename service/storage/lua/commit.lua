-- Commits a change. With no `commit` it only makes the checks, to confirm a refusal.
-- Lua never rolls back, so everything is checked before the first write to the table.
local base, request_key, rate_limit, commit = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4]
if status == 'missing' and base ~= '' then return {status} end

-- Sent twice, because the first reply was lost.
if base ~= history and commit and in_past(commit) then return {'committed'} end

keyed = keyed or 0
if request_key ~= '' then
  if redis.pcall('LLEN', KEYS[3]) ~= math.min(keyed, KEPT_KEYS)
    or redis.pcall('LLEN', KEYS[4]) ~= math.min(keyed, KEPT_REPLIES) then
    return {'damaged'}
  end
  local age = redis.call('LPOS', KEYS[3], request_key)
  if age then return {'repeated', redis.call('LINDEX', KEYS[4], age) or ''} end
end

if base ~= history then return {'behind', data} end

if rate_limit > 0 then
  local used = redis.call('INCR', KEYS[5])
  if used == 1 then redis.call('PEXPIRE', KEYS[5], RATE_WINDOW_MS) end
  if used > rate_limit then return {'limited', redis.call('PTTL', KEYS[5])} end
end
if not commit then return {'committed'} end

local new_data, checksum, reply, lifetime = ARGV[5], ARGV[6], ARGV[7], ARGV[8]
-- A full Redis refuses only a script's first write, which must therefore be one that grows.
for first = 9, #ARGV, 1000 do
  logged = redis.call('RPUSH', KEYS[2], unpack(ARGV, first, math.min(first + 999, #ARGV)))
end
if logged > LOG_LENGTH then redis.call('LTRIM', KEYS[2], -LOG_LENGTH, -1) end
if request_key ~= '' then
  keyed = keyed + 1
  redis.call('LPUSH', KEYS[3], request_key)
  redis.call('LPUSH', KEYS[4], reply)
  if keyed > KEPT_KEYS then redis.call('RPOP', KEYS[3]) end
  if keyed > KEPT_REPLIES then redis.call('RPOP', KEYS[4]) end
end
redis.call('HSET', KEYS[1], 'format', FORMAT, 'history', commit, 'data', new_data,
  'checksum', checksum, 'keyed', keyed)
for key = 1, 4 do redis.call('PEXPIRE', KEYS[key], lifetime) end
-- The table's key names its channel. A refused PUBLISH must not fail a finished commit.
redis.pcall('PUBLISH', KEYS[1], commit)
return {'committed'}
