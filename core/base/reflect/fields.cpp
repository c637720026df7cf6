#include "base/reflect/fields.h"

#include <fmt/format.h>

#include <bit>

#include "base/text/text.h"

namespace satchel {
namespace {

constexpr FieldTable::Mask bit(std::size_t index) { return FieldTable::Mask{1} << index; }

bool holds_references(const Outline& outline) {
  if (outline.element != nullptr) return holds_references(outline.element->outline);
  return std::ranges::any_of(outline.fields, &Field::holds_references);
}

}  // namespace

const Outline& Outline::unwrapped() const {
  return shape == Shape::optional || shape == Shape::partial ? element->outline.unwrapped() : *this;
}

const Field* Outline::field(std::string_view name) const {
  const auto found = std::ranges::find(fields, name, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

bool check_count(std::size_t count, const Reading& reading) {
  const std::size_t most = reading.constraints.max_count;
  if (count <= most) return true;
  reading.fail(
      fmt::format("has {}; the most is {}", counted(count, "entry"), fmt::group_digits(most)));
  // A batch past its limit is not mistaken, only too big.
  if (most > Constraints::kDefaultMaxCount)
    throw Error(ErrorCode::too_large, Problems{reading.problems.back()});
  return false;
}

void report_repeat(Value element, const Reading& reading) {
  reading.fail(fmt::format("{} is listed twice", element.brief()));
}

FieldOptions FieldTable::append(const Field& field) {
  if (fields_.size() == std::numeric_limits<Mask>::digits)
    throw std::logic_error("too many fields");
  Field& added = fields_.emplace_back(field);
  added.holds_references = holds_references(added.type->outline);
  return FieldOptions(added);
}

// Keys mostly arrive in declared order, so the search starts after the last one found.
std::size_t FieldTable::find(std::string_view name, std::size_t likely) const {
  for (std::size_t index = likely; index < fields_.size(); ++index) {
    if (fields_[index].name == name) return index;
  }
  return likely == 0 ? fields_.size() : find(name, 0);
}

std::string FieldTable::unknown(std::string_view name) const {
  const std::vector<std::string_view> known = names();
  std::string hint = did_you_mean(name, known);
  if (hint.empty()) hint = known.empty() ? "; there are none" : "; use " + either(known);
  return fmt::format("unknown key {}{}", quote(name), hint);
}

FieldTable::Mask FieldTable::select(const std::vector<std::string>& names, const Path& path) const {
  Mask mask = 0;
  Problems problems;
  for (std::size_t at = 0; at < names.size(); ++at) {
    const std::size_t index = find(names[at], 0);
    if (index < fields_.size()) {
      mask |= bit(index);
    } else {
      problems.push_back({Path(path, at).pointer(), unknown(names[at])});
    }
  }
  throw_if_any(problems);
  return mask;
}

FieldTable::Mask FieldTable::differences(const void* left, const void* right) const {
  Mask mask = 0;
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    const Field& field = fields_[index];
    if (!field.type->equal(field.in(left), field.in(right))) mask |= bit(index);
  }
  return mask;
}

void FieldTable::assign(void* to, const void* from) const {
  for (const Field& field : fields_) field.type->assign(field.in(to), field.in(from));
}

std::vector<std::string_view> FieldTable::names(Mask mask) const {
  std::vector<std::string_view> chosen;
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    if ((mask & bit(index)) != 0) chosen.push_back(fields_[index].name);
  }
  return chosen;
}

void FieldTable::read(Value in, void* out, const Reading& reading) const {
  if (!in.is_map()) return reading.expected("an object", in);
  Mask given = 0;
  std::size_t likely = 0;
  for (const Value member : in) {
    const Path path(reading.path, member.key());
    const std::size_t index = find(member.key(), likely);
    if (index == fields_.size()) {
      reading.problems.push_back({path.pointer(), unknown(member.key())});
      continue;
    }
    given |= bit(index);
    likely = index + 1;
    const Field& field = fields_[index];
    const void* defaults = reading.defaults != nullptr ? field.in(reading.defaults) : nullptr;
    if (member.is_null() && !field.required) {
      field.type->assign(field.in(out), defaults != nullptr ? defaults : field.default_value);
    } else {
      field.type->read(member, field.in(out),
                       {reading.problems, path, field.constraints, reading.fresh, defaults});
    }
  }
  if (!reading.fresh) return;
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    if (fields_[index].required && (given & bit(index)) == 0) {
      reading.problems.push_back({Path(reading.path, fields_[index].name).pointer(),
                                  fmt::format("{} is required", quote(fields_[index].name))});
    }
  }
}

void FieldTable::write(const void* record, const Writing& writing, Mask mask) const {
  writing.json.open_map();
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    const Field& field = fields_[index];
    const bool optional = field.omit_default || (writing.omit_defaults && !field.required);
    if ((mask & bit(index)) == 0 || (optional && field.is_default_in(record))) continue;
    writing.json.key(field.name);
    field.type->write(field.in(record), writing);
  }
  writing.json.close_map();
}

void FieldTable::pack(const void* record, Packer& out) const {
  Mask present = 0;
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    if (!fields_[index].is_default_in(record)) present |= bit(index);
  }
  out.count(present);
  for (; present != 0; present &= present - 1) {
    const Field& field = fields_[std::countr_zero(present)];
    field.type->pack(field.in(record), out);
  }
}

void FieldTable::unpack(Unpacker& in, void* out) const {
  Mask present = in.count();
  if (static_cast<std::size_t>(std::bit_width(present)) > fields_.size()) Unpacker::fail();
  for (; present != 0; present &= present - 1) {
    const Field& field = fields_[std::countr_zero(present)];
    field.type->unpack(in, field.in(out));
  }
}

void FieldTable::visit(void* record, const Visiting& visiting) const {
  for (const Field& field : fields_) {
    if (!field.holds_references) continue;
    field.type->visit(field.in(record),
                      {visiting.visitor, Path(visiting.path, field.name), field.constraints});
  }
}

}  // namespace satchel
