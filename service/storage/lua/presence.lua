-- Who is connected. Each such seat has a lease, which is stored beside the table as "seat=end".
local presence = {}
for seat, ends in string.gmatch(stored_presence or '', '(%S+)=(%d+)') do
  if tonumber(ends) > now then presence[seat] = tonumber(ends) end
end

local function leases()
  local written = {}
  for seat, ends in pairs(presence) do
    written[#written + 1] = string.format('%s=%.0f', seat, ends)
  end
  return table.concat(written, ' ')
end

-- Gives the seats in `given.seen` a lease. A longer one than that stays, unless `may_shorten`.
local function lease(milliseconds, may_shorten)
  local ends, is_changed, is_news = now + milliseconds, false, false
  for _, seat in ipairs(given.seen) do
    local before = presence[seat] or 0
    if before < ends - LEASE_SLACK_MS or (may_shorten and before > ends) then
      presence[seat], is_changed = ends, true
      is_news = is_news or before == 0 or before > ends
    end
  end
  if is_changed then
    redis.call('HDEL', TABLE, '') -- After a removal, a full Redis takes the rest.
    redis.call('HSET', TABLE, 'presence', leases())
  end
  -- Feeds look again whenever a lease that they know of would end, so a longer one is no news.
  if is_news then redis.pcall('PUBLISH', TABLE, 'presence') end
  return leases()
end
