-- Follows a connection's writes. Returns how many replicas they must reach when no number is set,
-- or -1 while nothing may be acknowledged.
local marker, last_seen, grace_ms = KEYS[1], KEYS[2], ARGV[1]
local MARKER_MS, A_MONTH_MS = 10000, 30 * 24 * 3600 * 1000

-- WAIT covers the master's history only up to this connection's last write, and a script that
-- finds its work already done writes nothing. A full Redis takes a SET only after a removal.
redis.call('DEL', marker)
redis.call('SET', marker, '', 'PX', MARKER_MS)

local info = redis.pcall('INFO', 'replication')
if type(info) ~= 'string' then return 0 end
-- One that is still loading its first copy has confirmed nothing, and couldn't confirm this.
local _, connected = string.gsub(info, 'state=online,offset=[1-9]', '')

-- Sentinel promotes a replica a second or two before it tells anyone. The old master sees only
-- that a replica has left, and whatever it acknowledges from then on is lost.
if last_seen then
  local count, master = string.match(redis.call('GET', last_seen) or '0 none', '(%d+) (%w+)')
  local is_successor = master == string.match(info, 'master_replid2:(%x+)')
  if connected < tonumber(count) and not is_successor then
    redis.call('PEXPIRE', last_seen, grace_ms, 'LT')
    return -1
  end
  local seen = connected .. ' ' .. string.match(info, 'master_replid:(%x+)')
  redis.call('SET', last_seen, seen, 'PX', A_MONTH_MS)
end
return math.min(connected, 1)
