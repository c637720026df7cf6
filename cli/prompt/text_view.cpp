#include "cli/prompt/text_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text/text.h"
#include "protocol/views/frame_view.h"
#include "scenario/outcome.h"

namespace satchel::cli {
namespace {

constexpr int kRowsEachWay = 5;
constexpr std::size_t kMostEventsShown = 20;
constexpr std::size_t kLongestLabel = 40;

struct Symbol {
  char letter = '.';
  Tone tone = Tone::faint;
};

struct KindSymbol {
  protocol::ObjectKind kind;
  Symbol symbol;
};

// Where objects share a cell, the one that comes later in this list is drawn on top.
constexpr auto kSymbols = std::to_array<KindSymbol>({
    {protocol::ObjectKind::wall, {'#', Tone::plain}},
    {protocol::ObjectKind::prop, {'%', Tone::plain}},
    {protocol::ObjectKind::spawn, {'^', Tone::faint}},
    {protocol::ObjectKind::exit, {'>', Tone::good}},
    {protocol::ObjectKind::container, {'=', Tone::notice}},
    {protocol::ObjectKind::door, {'+', Tone::bad}},
    {protocol::ObjectKind::pickup, {'*', Tone::notice}},
    {protocol::ObjectKind::npc, {'&', Tone::key}},
    {protocol::ObjectKind::shop, {'$', Tone::key}},
});
static_assert(kSymbols.size() == kNamesOf<protocol::ObjectKind>.size());

std::size_t layer_of(const protocol::FrameObject& thing) {
  return std::ranges::find(kSymbols, thing.kind, &KindSymbol::kind) - kSymbols.begin();
}

Symbol symbol_of(const protocol::FrameObject& thing) {
  if (thing.kind == protocol::ObjectKind::door && thing.open) return {'/', Tone::good};
  return kSymbols.at(layer_of(thing)).symbol;
}

std::string rounded(double value) { return fmt::format("{}", std::round(value * 100) / 100 + 0.0); }
std::string spelt(Vec3 point) { return fmt::format("{}, {}", rounded(point.x), rounded(point.y)); }

// Rounds a half down, as the edge of a box is rounded, so that boxes that touch are drawn touching.
double nearest(double coordinate) { return std::ceil(coordinate - 0.5); }

// One character for each unit of ground round the actor.
class CharacterMap {
 public:
  explicit CharacterMap(Vec3 centre) : x_(nearest(centre.x)), y_(nearest(centre.y)) {}

  // Draws the symbol in each cell whose centre is in the box, and always in the cell nearest to the
  // box's centre.
  void fill(Vec3 centre, Size size, Symbol symbol) {
    for_each([&](double x, double y, Symbol& cell) {
      const auto covers = [](double at, double middle, double length) {
        return (at >= middle - length / 2 && at < middle + length / 2) || at == nearest(middle);
      };
      if (covers(x, centre.x, size.width) && covers(y, centre.y, size.depth)) cell = symbol;
    });
  }

  void tint(Vec3 centre, double radius) {
    for_each([&](double x, double y, Symbol& cell) {
      if (std::hypot(x - centre.x, y - centre.y) <= radius) cell = {'~', Tone::key};
    });
  }

  std::vector<Line> lines() const {
    std::vector<Line> all;
    for (const auto& row : cells_) {
      Line& line = all.emplace_back();
      for (const Symbol& cell : row) {
        if (line.empty() || line.back().tone != cell.tone) line.push_back({"", cell.tone});
        line.back().text += {cell.letter, cell.letter == '#' ? '#' : ' '};
      }
    }
    return all;
  }

 private:
  template <class Visit>
  void for_each(const Visit& visit) {
    for (int row = 0; row <= 2 * kRowsEachWay; ++row) {
      for (int column = 0; column <= 2 * kMapRadius; ++column)
        visit(x_ + column - kMapRadius, y_ + row - kRowsEachWay, cells_.at(row).at(column));
    }
  }

  double x_;
  double y_;
  std::array<std::array<Symbol, 2 * kMapRadius + 1>, 2 * kRowsEachWay + 1> cells_;
};

std::string_view name_in(Value frame, std::string_view item) {
  return frame["looks"][item]["name"].text();
}

Line legend_for(Value frame, const protocol::FrameObject& thing) {
  std::string label = thing.name.value_or(std::string(name_of(thing.kind)));
  if (thing.kind == protocol::ObjectKind::pickup) {
    label = name_in(frame, *thing.item);
    if (thing.count > 1) label += fmt::format(" x{}", thing.count);
  }
  return {{{' ', symbol_of(thing).letter}, symbol_of(thing).tone},
          {fmt::format(" {} ", thing.id), Tone::key},
          {fmt::format("{:.{}}", label, kLongestLabel)},
          {" at " + spelt(thing.position), Tone::faint}};
}

Line entry_line(Value entry) {
  const std::string charges =
      entry["max_charges"].exists()
          ? fmt::format("  {}/{}", entry["charges"].exists() ? entry["charges"].text() : "0",
                        entry["max_charges"].text())
          : "";
  return {{fmt::format("  {}  ", entry["item"].text()), Tone::key},
          {std::string(entry["title"].text()) + charges},
          {entry["worn"].is_true() ? "  worn" : "", Tone::good}};
}

void add_entries(Value entries, std::vector<Line>& lines) {
  for (const Value entry : entries) lines.push_back(entry_line(entry));
  if (entries.size() == 0) lines.push_back({{"  empty", Tone::faint}});
}

}  // namespace

std::vector<Line> outcome_lines(Value result) {
  std::vector<Line> lines;
  const std::size_t hidden = std::max(result["events"].size(), kMostEventsShown) - kMostEventsShown;
  if (hidden > 0) lines.push_back({{"after " + counted(hidden, "other event"), Tone::faint}});
  std::size_t seen = 0;
  for (const Value event : result["events"]) {
    if (++seen > hidden) lines.push_back({{scenario::event_line(event)}});
  }
  for (const Value member : result) {
    if (type_of<protocol::PlayResult>().outline.field(member.key()) == nullptr)
      lines.push_back({{std::string(member.key()) + ": ", Tone::key}, {to_json(member)}});
  }
  return lines;
}

std::vector<Line> text_map(Value frame) {
  const auto here = decode<Vec3>(frame["actor"]["position"]);
  const auto bodies = decode<std::vector<protocol::FrameActor>>(frame["bodies"]);
  auto things = decode<std::vector<protocol::FrameObject>>(frame["objects"]);
  CharacterMap cells(here);
  for (const protocol::FrameActor& body : bodies) {
    if (body.magnet > 0) cells.tint(body.position, body.magnet);
  }
  std::ranges::stable_sort(things, {}, layer_of);
  for (const protocol::FrameObject& thing : things)
    cells.fill(thing.position, thing.size, symbol_of(thing));
  for (const protocol::FrameActor& body : bodies) cells.fill(body.position, {}, {'@', Tone::key});
  cells.fill(here, {}, {'@', Tone::strong});

  std::erase_if(things, [](const protocol::FrameObject& thing) {
    return thing.kind == protocol::ObjectKind::wall;
  });
  std::ranges::stable_sort(things, {}, [&](const protocol::FrameObject& thing) {
    return (thing.position - here).length();
  });
  std::vector<Line> lines = cells.lines();
  for (std::size_t index = 0; index < std::min(lines.size(), things.size()); ++index)
    std::ranges::copy(legend_for(frame, things[index]), std::back_inserter(lines[index]));
  return lines;
}

Line status_line(Value frame) {
  const Value actor = frame["actor"];
  const auto rate = decode<double>(frame["setup"]["tick_rate"]);
  Line line{{fmt::format("tick {}  {} at {}", frame["tick"].text(), frame["scene"].text(),
                         spelt(decode<Vec3>(actor["position"]))),
             Tone::faint},
            {"  health " + rounded(decode<double>(actor["health"]))}};
  if (const auto armor = decode<double>(actor["armor"]); armor > 0)
    line.push_back({"  armor " + rounded(armor)});
  for (const Value balance : actor["balances"])
    line.push_back({fmt::format("  {} {}", balance.text(), balance.key()), Tone::notice});
  for (const Value timed : {actor["statuses"], actor["buffs"]}) {
    for (const Value effect : timed) {
      line.push_back({fmt::format("  {} {}s", effect.key(), rounded(decode<double>(effect) / rate)),
                      Tone::key});
    }
  }
  if (actor["prompt"].is_text())
    line.push_back({fmt::format("  [{}]", actor["prompt"].text()), Tone::good});
  return line;
}

std::vector<Line> bag_lines(Value frame) {
  const Value actor = frame["actor"];
  const Value limit = frame["setup"]["inventory"]["limit"];
  std::vector<Line> lines{{{"inventory", Tone::strong}}};
  for (const Value total : actor["totals"]) {
    lines.front().push_back(
        {fmt::format("  {} {} of {}", total.key(), total.text(), limit["max"].text()),
         Tone::faint});
  }
  add_entries(actor["entries"], lines);
  Line slots{{"quick slots", Tone::strong}};
  std::int64_t index = 0;
  for (const Value item : actor["quick_slots"]) {
    const bool selected = index == decode<std::int64_t>(actor["selected_slot"]);
    slots.push_back({fmt::format("  {}:{}", index++, item.is_null() ? "-" : item.text()),
                     selected ? Tone::good : Tone::plain});
  }
  if (index > 0) lines.push_back(std::move(slots));
  return lines;
}

std::vector<Line> offer_lines(Value frame) {
  std::vector<Line> lines;
  if (const Value container = frame["actor"]["container"]; container.is_map()) {
    lines.push_back({{std::string(container["title"].text()), Tone::strong},
                     {"  get ITEM, put ITEM", Tone::faint}});
    add_entries(frame["contents"], lines);
  } else if (const Value shop = frame["shop"]; shop.is_map()) {
    lines.push_back(
        {{std::string(shop["name"].text()), Tone::strong}, {"  buy ITEM, sell ITEM", Tone::faint}});
    for (const Value price : shop["prices"]) {
      lines.push_back({{fmt::format("  {}  ", price.key()), Tone::key},
                       {std::string(name_in(frame, price.key()))},
                       {fmt::format("  {} gold", price.text()), Tone::notice}});
    }
  }
  return lines;
}

}  // namespace satchel::cli
