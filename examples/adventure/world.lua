-- The trader pays once for the ledger, and puts out a fresh loaf every minute.

local RESTOCK_SECONDS = 60
local REWARD = 100

function start()
  restock()
end

function restock()
  if not bag_items("stall").bread then give_to("stall", "bread") end
  after(RESTOCK_SECONDS, "restock")
end

function on_interact(id)
  if id ~= object_id("trader") then return end
  if take_item("ledger") then
    give_item("gold", REWARD)
    state.quest = "done"
  end
  open_container("stall", "Free samples")
end

function on_item(id, count)
  if id == "ledger" and count > 0 then state.quest = "found" end
end
