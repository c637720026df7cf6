---@meta
-- Generated from core/script_api/api_table.h by `./run generate`.
-- What world scripts can call and define, for the Lua language server. Add this folder to
-- `workspace.library`. Functions act on the actor whose action caused the hook.

---@alias ItemId string
---@alias ObjectId string # An object's id as text, such as "12".
---@alias Bag string # An actor's name, "object:ID" or "object:NAME" for a container, or any other name.
---@alias DamageKind "physical"|"blunt"|"explosive"|"fire"|"electric"|"ice"|"water"

---The one place for what must last: plain data, shared by all scripts, and saved with the game.
---@type table
state = {}

---Adds as many as fit.
---@param id ItemId
---@param count? integer # 1 if left out.
---@return integer added
function give_item(id, count) end

---Removes the whole count, or nothing if the actor has too few.
---@param id ItemId
---@param count? integer # 1 if left out.
---@return boolean had_them
function take_item(id, count) end

---How many the actor carries; for a currency item, the balance.
---@param id ItemId
---@return integer
function item_count(id) end

---Whether the actor carries at least one.
---@param id ItemId
---@return boolean
function has_item(id) end

---Eats, drinks or wears.
---@param id ItemId
---@return boolean used # False if it is not owned, or would not help.
function use_item(id) end

---Puts on an item that the actor carries.
---@param id ItemId
---@return boolean worn # False if it is not owned, or cannot be worn.
function equip_item(id) end

---Takes off what is in a slot.
---@param slot string
---@return boolean was_filled
function unequip_item(slot) end

---What is in a slot, or nil if it is empty.
---@param slot string
---@return ItemId?
function equipped(slot) end

---What the actor carries.
---@return table<ItemId, integer>
function inventory() end

---The exact sum of a property over the bag, such as weight.
---@param property string
---@return number
function carried_total(property) end

---Every field of an item, or nil if the project has no such item.
---@param id ItemId
---@return table?
function item_info(id) end

---One property of an item, or nil if the item does not have it.
---@param id ItemId
---@param key string
---@return any
function item_property(id, key) end

---The items of the project that are in a category.
---@param category string
---@return ItemId[] # In id order.
function items_in_category(category) end

---Shows the inventory screen.
function open_inventory() end

---Hides the inventory screen.
function close_inventory() end

---Makes a bag of this name unless there is one, even if the name is like that of another bag or a container.
---@param name string
function create_bag(name) end

---Adds as many as fit. A new name makes a bag, unless it looks like a misspelling of another.
---@param bag Bag
---@param id ItemId
---@param count? integer
---@return integer added
function give_to(bag, id, count) end

---Removes the whole count, or nothing if the bag has too few.
---@param bag Bag
---@param id ItemId
---@param count? integer
---@return boolean had_them
function take_from(bag, id, count) end

---Moves all of them, or none, however far apart the bags are.
---@param from Bag
---@param to Bag
---@param id ItemId
---@param count? integer
---@return boolean moved
function move_item(from, to, id, count) end

---What a bag holds.
---@param bag Bag
---@return table<ItemId, integer>
function bag_items(bag) end

---Shows the container screen until the actor moves.
---@param bag Bag
---@param title? string
function open_container(bag, title) end

---Hides the container screen.
function close_container() end

---Calls a global function of this script later, after at least one tick.
---@param seconds number
---@param function_name string # A name, so that the timer can be saved.
---@param argument? any # Plain data to pass to it.
function after(seconds, function_name, argument) end

---Drops this script's waiting timers for a function.
---@param function_name string
---@return integer dropped
function cancel(function_name) end

---The current tick of the game.
---@return integer
function tick() end

---The name of the actor that these functions act on.
---@return string
function actor() end

---The id of the object that has this name.
---@param name string
---@return ObjectId
function object_id(name) end

---The actor's health.
---@return number
function health() end

---Hurts the actor.
---@param amount number
---@param kind? DamageKind # Physical if left out.
---@return number health_lost
function damage(amount, kind) end

---How much of a currency the actor has.
---@param currency? string # Gold if left out.
---@return integer
function balance(currency) end

---Changes how much of a currency the actor has.
---@param amount integer # Negative to subtract; a balance stops at 0.
---@param currency? string # Gold if left out.
function add_balance(amount, currency) end

---A stat of the actor, with bonuses, buffs and statuses applied.
---@param name string
---@return number
function stat(name) end

---Rolls a loot table, and drops the result on the ground.
---@param table_id string
---@param object? ObjectId # Or its name. The loot falls by the actor if left out.
---@return table<ItemId, integer> dropped
function drop_loot(table_id, object) end

-- Hooks: define those that you need.

---The game has begun. It does not run again after a load.
function start() end

---The actor gained or lost an item.
---@param id ItemId
---@param count integer # How many it has now.
function on_item(id, count) end

---The actor used an item.
---@param id ItemId
function on_use_item(id) end

---What the actor wears in a slot has changed.
---@param slot string
---@param id ItemId # Empty when the slot was emptied.
function on_equip(slot, id) end

---Runs after the object has done what it does by itself.
---@param id ObjectId
function on_interact(id) end

---An object's health reached 0.
---@param id ObjectId
function on_defeat(id) end

---A pickup was emptied, expired or was held back.
---@param id ObjectId
function on_deactivate(id) end

---A pickup of the level came back.
---@param id ObjectId
function on_respawn(id) end
