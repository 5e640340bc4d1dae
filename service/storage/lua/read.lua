-- Returns the table, unless the caller has it, and up to `limit` events after a cursor.
local have, after, limit, claimed = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]
if status == 'missing' then return {status} end
if have == history then data = '' end

local dropped = seq - logged
if after < 0 then after = dropped end
if after > seq or after < dropped or (claimed ~= '' and not in_past(claimed)) then
  return {'reset', data, seq, {}}
end
local count = math.min(limit, seq - after)
if count == 0 then return {'read', data, after, {}} end
return {'read', data, after, redis.call('LRANGE', KEYS[2], after - seq, after - seq + count - 1)}
