#include "model/records/item.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "model/project/project.h"

namespace satchel {

void Cast::describe(Fields<Cast>& fields) {
  fields.add("kind", &Cast::kind, "Damage kind").one_of(kDamageKinds);
  fields.add("amount", &Cast::amount, "Damage at the centre").range(0, kMaxAmount);
  fields.add("radius", &Cast::radius, "Damage falls to nothing at this distance").range(0.1, 30);
  fields.add("range", &Cast::range, "Furthest it lands from its user").range(0.5, 200);
  fields.add("cooldown", &Cast::cooldown, "Seconds between uses").range(0, 60);
  fields.add("ammo", &Cast::ammo, "Each use costs one of these").refers_to(kItems);
  fields.add("effect", &Cast::effect, "Visual effect key, passed on in the event");
  fields.add("sound", &Cast::sound, "Sound key, passed on in the event");
  fields.add("fluid", &Cast::fluid, "Liquid spilled where it lands").name(kMaxNameLength);
  fields.add("fluid_volume", &Cast::fluid_volume, "Cubic metres spilled").range(0, 100);
  fields.add("terrain", &Cast::terrain, "What it does to the ground");
  fields.add("terrain_depth", &Cast::terrain_depth, "How far the ground moves").range(0, 10);
  fields.add("smoke", &Cast::smoke, "Diameter of the smoke cloud it leaves").range(0, 15);
}

void Magnet::describe(Fields<Magnet>& fields) {
  fields.add("radius", &Magnet::radius, "Pulls from this far, inclusive").positive(kMaxLength);
  fields.add("speed", &Magnet::speed, "Units a second").positive(kMaxLength);
  fields.add("collect", &Magnet::collect, "Collects from this far, inclusive").positive(kMaxLength);
}

void Buff::describe(Fields<Buff>& fields) {
  fields.add("seconds", &Buff::seconds, "How long it lasts; using it again restarts the time")
      .required()
      .positive(kMaxSeconds);
  fields.add("multiply", &Buff::multiply, "Factor for each stat")
      .name(kMaxNameLength)
      .range(0, 1000);
  fields.add("magnet", &Buff::magnet, "Pulls in currency and consumables");
  fields.add("shield", &Buff::shield, "Blocks all damage");
}

void Assets::describe(Fields<Assets>& fields) {
  fields.add("image", &Assets::image, "Image key");
  fields.add("model", &Assets::model, "Model key");
  fields.add("sound", &Assets::sound, "Sound key");
  fields.add("hover", &Assets::hover, "How far above its position it is drawn")
      .range(0, kMaxLength);
  fields.add("bob", &Assets::bob, "How far it is drawn moving up and down").range(0, kMaxLength);
  fields.add("glow", &Assets::glow, "The colour of its light");
}

void Item::describe(Fields<Item>& fields) {
  fields.add("id", &Item::id, "What pickups, doors, scripts and saves call it")
      .required()
      .name(kItems.max_length)
      .headers("id --- itemid rowname itemkey key index identifier slug code");
  fields.add("name", &Item::name, "Shown to the player; the id if left out")
      .headers("displayname displaytitle name itemname title label shortname item identifier");
  fields.add("description", &Item::description, "Shown to the player")
      .headers("description desc itemdescription examinetext flavortext flavourtext tooltip");
  fields.add("category", &Item::category, "One of the project's; its first if it lacks the default")
      .refers_to(kCategories)
      .headers("category itemcategory categoryname itemtype type categoryid kind");
  fields.add("stack", &Item::stack, "Most in one stack")
      .range(1, kMaxCount)
      .headers("stack maxstack stacksize maxstacksize stackmax stacklimit maxstackcount maxcount");
  fields.add("value", &Item::value, "Gold that a shop pays for one")
      .headers("value cost price worth basevalue baseprice goldvalue sellprice buyprice");
  fields.add("icon", &Item::icon, "A Phosphor icon name").headers("icon iconname");
  fields.add("color", &Item::color, "Icon colour").headers("color colour iconcolor iconcolour");
  fields.add("heal", &Item::heal, "Health restored on use")
      .range(0, 100'000)
      .headers("heal healamount healing heals");
  fields.add("cures", &Item::cures, "Statuses ended on use").one_of(kStatuses).unique();
  fields.add("consumed", &Item::consumed, "Using it uses one up")
      .headers("consumed consumable isconsumable bconsumable");
  fields.add("slot", &Item::slot, "Where it is worn")
      .refers_to(kSlots)
      .headers("slot equipslot equipmentslot");
  fields.add("resist", &Item::resist, "Damage multiplier while worn; the lowest worn one counts")
      .one_of(kDamageKinds)
      .range(0, 10)
      .headers("resist resistance resistances");
  fields.add("immune", &Item::immune, "Statuses kept off while worn")
      .one_of(kStatuses)
      .unique()
      .headers("immune immunity immunities");
  fields.add("properties", &Item::properties, "Your own data, such as weight").name(kMaxNameLength);
  fields.add("cast", &Item::cast, "Makes it a tool");
  fields.add("currency", &Item::currency, "Goes to this balance, never into a bag")
      .refers_to(kCurrencies);
  fields.add("charm", &Item::charm, "Each unit is its own entry, worn without a slot on pickup");
  fields.add("bonus", &Item::bonus, "Added to each stat while worn")
      .name(kMaxNameLength)
      .range(-kMaxAmount, kMaxAmount);
  fields.add("buff", &Item::buff, "A timed effect that starts on use");
  fields.add("respawn_class", &Item::respawn_class, "Which of the rules' respawn times applies")
      .name(kMaxNameLength);
  fields.add("assets", &Item::assets, "Keys for the game's renderer, carried through untouched");

  // Few items have these, so replies leave them out unless they are set.
  const auto part = [&](std::string_view key, auto member, std::string_view help) {
    return fields.add(key, member, help).omit_default();
  };
  part("overheal", &Item::overheal, "Its healing can reach this, above the usual most")
      .range(0, kMaxAmount);
  part("armor", &Item::armor, "Armour that it gives on use");
  part("bag", &Item::bag, "Makes it a pouch, which holds other items and takes no room itself");
  part("unidentified", &Item::unidentified, "A new one's level and curse are unknown");
  part("disguise", &Item::disguise,
       "The group in the rules' appearances that it looks like until known")
      .refers_to(kDisguises);
  part("upgrade", &Item::upgrade, "Terms for raising its level");
  part("charges", &Item::charges, "Each use or cast takes one");
  part("thrown", &Item::thrown, "Makes it a thrown weapon, with sets and durability");
  part("growth", &Item::growth, "It gains levels by use, and in no other way");
  part("enhance", &Item::enhance, "It is used up on another item");
  part("bonus_per_level", &Item::bonus_per_level, "Added to each stat while worn, for each level")
      .name(kMaxNameLength)
      .range(-kMaxAmount, kMaxAmount);
  part("multiply", &Item::multiply, "Factor for each stat while worn, and again for each level")
      .name(kMaxNameLength)
      .positive(1000);
  part("adjusts", &Item::adjusts, "Added to a rule while carried, and again for each level")
      .one_of(kAdjustableRules)
      .range(-kMaxLength, kMaxLength);
  part("scrap", &Item::scrap, "What play.scrap gives for it");
  part("default_action", &Item::default_action, "What play.actions puts first, when it can");
}

std::optional<Decimal> Item::amount_of(std::string_view property) const {
  const auto found = properties.find(property);
  return found == properties.end() ? Decimal() : Decimal::parse(found->second.json);
}

std::string Item::why_not_summable(const std::string& property) const {
  return fmt::format("must be a number, 0 or more, because the inventory limit sums {}; it is {}",
                     quote(property), printable(properties.at(property).json));
}

void Item::validate(const Validation& rules, const Path& path) {
  if (name.empty()) name = id;
  const std::optional<Limit>& limit = rules.project.inventory().limit;
  bool breaks_the_limit = limit && !amount_of(limit->property);
  for (const Property& declared : rules.project.properties()) {
    std::optional<std::string> fault = declared.fault_in(*this);
    if (!fault) continue;
    rules.fail(Path(Path(path, "properties"), declared.id), std::move(*fault));
    breaks_the_limit = breaks_the_limit && declared.id != limit->property;  // Once is enough.
  }
  if (breaks_the_limit)
    rules.fail(Path(Path(path, "properties"), limit->property), why_not_summable(limit->property));
}

}  // namespace satchel
