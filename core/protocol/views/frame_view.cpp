#include "protocol/views/frame_view.h"

#include "sim/combat/damage.h"
#include "sim/combat/tools.h"
#include "sim/economy/trade.h"
#include "sim/roguelike/knowledge.h"
#include "sim/space/reach.h"

namespace satchel::protocol {
namespace {

using namespace sim;

ObjectKind kind_of(const StaticObject& static_object, const Object& object) {
  const SceneObject& parts = *static_object.parts;
  if (parts.shop) return ObjectKind::shop;
  if (parts.npc) return ObjectKind::npc;
  if (object.pile.count > 0) return ObjectKind::pickup;
  if (parts.door) return ObjectKind::door;
  if (parts.container) return ObjectKind::container;
  if (parts.exit) return ObjectKind::exit;
  if (parts.spawn) return ObjectKind::spawn;
  return parts.solid && !can_be_hit(static_object) ? ObjectKind::wall : ObjectKind::prop;
}

FrameObject view_thing(const World& world, const Object& object) {
  FrameObject thing{.id = object.id, .position = object.position, .size = object.size};
  if (object.pile.count > 0) {
    thing.item = world[object.pile.item].id;
    thing.count = object.pile.count;
  }
  if (!object.static_object) {
    if (thing.item) return thing;
    thing.kind = ObjectKind::prop;
    if (const Record* placed = world.content().project().find_record(object_key(object.id)))
      thing.name = unpack<SceneObject>(*placed).name;
    return thing;
  }
  const StaticObject& static_object = world[object.static_object];
  thing.kind = kind_of(static_object, object);
  thing.name = static_object.parts->name;
  thing.open = static_object.open;
  if (thing.kind == ObjectKind::door) thing.item = static_object.parts->door->key;
  for (const auto& status : statuses_of(world, static_object.vitals))
    thing.statuses.push_back(status.first);
  return thing;
}

void add_objects(const World& world, Vec3 centre, const Sight& sight, FrameView& frame) {
  const Box square = Box::around(centre, sight.radius);
  std::vector<std::pair<double, const Object*>> near;
  // The spatial index would be quicker, but it leaves out objects that take no part in play.
  for (const Object& object : world.state().objects) {
    const Box box = Box::around(object.position, object.size);
    if (box.left <= square.right && box.right >= square.left && box.bottom <= square.top &&
        box.top >= square.bottom && object.active && object.scene == world.state().scene)
      near.emplace_back(distance_to(box, centre), &object);
  }

  frame.omitted = std::max<std::int64_t>(std::ssize(near) - sight.limit, 0);
  if (frame.omitted > 0) {
    const auto nearer = [](const auto& one) { return std::pair(one.first, one.second->id); };
    std::ranges::nth_element(near, near.begin() + sight.limit, {}, nearer);
    near.resize(sight.limit);
  }
  for (const auto& [distance, object] : near) frame.objects.push_back(view_thing(world, *object));
  std::ranges::sort(frame.objects, {}, &FrameObject::id);
}

FrameActor view_body(const World& world, const Actor& actor) {
  FrameActor body{std::string(actor.name), actor.position, world.rules().player.size, actor.facing};
  for (const TimedItem& buff : actor.buffs) {
    if (const auto& magnet = world[buff.item].buff->magnet)
      body.magnet = std::max(body.magnet, magnet->radius);
  }
  return body;
}

std::optional<ShopView> shop_in_reach(const World& world, ActorHandle actor) {
  const Vec3 position = world[actor].position;
  ObjectHandle first;
  world.static_objects_near(reach_box(world, position), [&](StaticObjectHandle static_object) {
    const ObjectHandle object = world[static_object].object;
    if (world[static_object].parts->shop && is_in_reach(world, position, world[object]) &&
        (!first || object < first))
      first = object;
  });
  if (!first) return std::nullopt;
  const SceneObject& parts = *world[world[first].static_object].parts;
  ShopView counter{world[first].id, parts.name.value_or(""), parts.shop->prices};
  for (const std::string& item : parts.shop->stock) {
    try {
      counter.prices[item] =
          price_of(world, actor, *parts.shop, world.content().item(item)).value();
    } catch (const Error&) {
      continue;  // No balance can hold its price.
    }
  }
  return counter;
}

std::optional<std::string> last_line_said(const World& world, const Actor& actor) {
  if (!actor.talking_to || actor.next_line == 0) return std::nullopt;
  const auto& lines = world[world[actor.talking_to].static_object].parts->npc->lines;
  return actor.next_line <= std::ssize(lines) ? std::optional(lines[actor.next_line - 1])
                                              : std::nullopt;
}

// A disguised item shows only its disguise, so that the view does not reveal what it is.
ItemLook look_of(const World& world, ItemHandle handle) {
  const ItemDef& item = world[handle];
  if (!is_type_known(world, handle))
    return {name_shown(world, handle), "question", std::nullopt, item.category};
  return {item.name, item.icon, item.color, item.category, item.description};
}

void add_looks(const World& world, FrameView& frame) {
  const auto add = [&](const std::string& id) {
    if (!frame.looks.contains(id)) frame.looks[id] = look_of(world, world.content().item(id));
  };
  for (const EntryView& entry : frame.actor.entries) add(entry.item);
  for (const EntryView& entry : frame.contents) add(entry.item);
  for (const auto& buff : frame.actor.buffs) add(buff.first);
  for (const FrameObject& thing : frame.objects) {
    if (thing.item) add(*thing.item);
  }
  if (!frame.shop) return;
  for (const auto& price : frame.shop->prices) add(price.first);
}

GameSetup setup_of(const Content& content) {
  GameSetup setup{content.rules().tick_rate, content.rules().keys, content.inventory()};
  for (std::size_t index = 0; index < content.scenes.size(); ++index)
    setup.scenes.emplace_back(content.scenes[SceneHandle(index)]);
  std::ranges::sort(setup.scenes);
  return setup;
}

}  // namespace

FrameView view_frame(const World& world, ActorHandle actor, const Sight& sight) {
  const Actor& self = world[actor];
  FrameView frame{.scene = std::string(world.content().scenes[world.state().scene]),
                  .actor = view_actor(world, actor),
                  .max_health = self.derived.max_health,
                  .speech = last_line_said(world, self),
                  .shop = shop_in_reach(world, actor),
                  .setup = setup_of(world.content())};
  frame.tick = world.tick();
  if (self.open_bag) frame.contents = view_entries(world, self.open_bag);
  for (const Actor& anyone : world.state().actors) frame.bodies.push_back(view_body(world, anyone));

  const Surroundings& around = world.state().surroundings.get();
  for (const Puddle& puddle : around.puddles) {
    if (puddle.scene == frame.scene)
      frame.fluids.push_back({puddle.fluid, puddle.position, radius_of(puddle)});
  }
  for (const Cloud& cloud : around.clouds) {
    if (cloud.scene == frame.scene) frame.smoke.push_back(cloud);
  }
  add_objects(world, sight.centre.value_or(self.position), sight, frame);
  add_looks(world, frame);
  return frame;
}

void FrameObject::describe(Fields<FrameObject>& fields) {
  fields.add("id", &FrameObject::id, "The object's id");
  fields.add("kind", &FrameObject::kind, "What to draw it as");
  fields.add("position", &FrameObject::position, "Its centre");
  fields.add("size", &FrameObject::size, "Of its box");
  fields.add("name", &FrameObject::name, "Unless it is only a pickup").omit_default();
  fields.add("item", &FrameObject::item, "What a pickup is of, or a door's key").omit_default();
  fields.add("count", &FrameObject::count, "Units in its pile").omit_default();
  fields.add("open", &FrameObject::open, "Whether it has been opened").omit_default();
  fields.add("statuses", &FrameObject::statuses, "Those that it has").omit_default();
}

void FrameActor::describe(Fields<FrameActor>& fields) {
  fields.add("name", &FrameActor::name, "The actor's");
  fields.add("position", &FrameActor::position, "Its centre");
  fields.add("size", &FrameActor::size, "Of its box");
  fields.add("facing", &FrameActor::facing, "The way that it last walked");
  fields.add("magnet", &FrameActor::magnet, "How far its magnet reaches; 0 with none");
}

void ItemLook::describe(Fields<ItemLook>& fields) {
  fields.add("name", &ItemLook::name, "As the player knows it");
  fields.add("icon", &ItemLook::icon, "A Phosphor icon name");
  fields.add("color", &ItemLook::color, "Of the icon").omit_default();
  fields.add("category", &ItemLook::category, "The item's");
  fields.add("description", &ItemLook::description, "The item's").omit_default();
}

void ShopView::describe(Fields<ShopView>& fields) {
  fields.add("id", &ShopView::id, "The object's id");
  fields.add("name", &ShopView::name, "The object's name");
  fields.add("prices", &ShopView::prices, "In gold, by item id");
}

void PuddleView::describe(Fields<PuddleView>& fields) {
  fields.add("fluid", &PuddleView::fluid, "What it is of");
  fields.add("position", &PuddleView::position, "Its centre");
  fields.add("radius", &PuddleView::radius, "How far it has spread");
}

void GameSetup::describe(Fields<GameSetup>& fields) {
  fields.add("tick_rate", &GameSetup::tick_rate, "Ticks a second");
  fields.add("keys", &GameSetup::keys, "As in the rules");
  fields.add("inventory", &GameSetup::inventory, "The inventory settings");
  fields.add("scenes", &GameSetup::scenes, "Their names, in order").any_count();
}

void FrameView::describe(Fields<FrameView>& fields) {
  PlayResult::describe(fields);
  fields.add("scene", &FrameView::scene, "The scene in play");
  fields.add("actor", &FrameView::actor, "As in play.state");
  fields.add("max_health", &FrameView::max_health, "The actor's");
  fields.add("speech", &FrameView::speech, "What an NPC has just said to it").omit_default();
  fields.add("contents", &FrameView::contents, "Of the container that it has open");
  fields.add("shop", &FrameView::shop, "The one in its reach").omit_default();
  fields.add("bodies", &FrameView::bodies, "Every actor, in the order they joined");
  fields.add("objects", &FrameView::objects, "The active ones in sight, in id order").any_count();
  fields.add("omitted", &FrameView::omitted, "How many in sight were past the limit");
  fields.add("fluids", &FrameView::fluids, "This scene's puddles");
  fields.add("smoke", &FrameView::smoke, "This scene's clouds");
  fields.add("looks", &FrameView::looks, "How to show each item named here, by id").any_count();
  fields.add("setup", &FrameView::setup, "What stays the same for the whole game");
}

}  // namespace satchel::protocol
