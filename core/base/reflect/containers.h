#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "base/reflect/scalars.h"
#include "base/reflect/type.h"

// Codecs for optionals, lists and maps.
namespace satchel {

template <class T>
using Map = std::map<std::string, T, std::less<>>;

// Reports a list or map that has more members than the constraints allow.
bool check_count(std::size_t count, const Reading& reading);
void report_repeat(Value element, const Reading& reading);

template <class T>
struct Codec<std::optional<T>> {
  using Optional = std::optional<T>;

  static Outline outline() { return {Shape::optional, &type_of<T>()}; }
  static void read(Value in, Optional& out, const Reading& reading) {
    const bool fresh = reading.fresh || !out;
    Codec<T>::read(in, out ? *out : out.emplace(),
                   {reading.problems, reading.path, reading.constraints, fresh});
  }
  static void write(const Optional& value, const Writing& writing) {
    if (!value) return writing.json.null();
    Codec<T>::write(*value, writing);
  }
  static void pack(const Optional& value, Packer& out) {
    out.count(value ? 1 : 0);
    if (value) Codec<T>::pack(*value, out);
  }
  static void unpack(Unpacker& in, Optional& out) {
    if (in.count() == 0) return out.reset();
    Codec<T>::unpack(in, out.emplace());
  }
  static void visit(Optional& value, const Visiting& visiting) {
    if (value) Codec<T>::visit(*value, visiting);
  }
  static bool equal(const Optional& left, const Optional& right) {
    return left && right ? Codec<T>::equal(*left, *right) : !left && !right;
  }
};

template <class T>
struct Codec<std::vector<T>> {
  using List = std::vector<T>;

  static Outline outline() { return {Shape::list, &type_of<T>()}; }
  static void read(Value in, List& out, const Reading& reading) {
    if (!in.is_list()) return reading.expected("a list", in);
    if (!check_count(in.size(), reading)) return;
    out.clear();
    out.reserve(in.size());
    std::set<std::string_view> seen;
    for (const Value element : in) {
      const Path path(reading.path, out.size());
      const Reading inner{reading.problems, path, reading.constraints};
      Codec<T>::read(element, out.emplace_back(), inner);
      if (reading.constraints.unique && !seen.insert(element.text()).second) {
        report_repeat(element, inner);
      }
    }
  }
  static void write(const List& list, const Writing& writing) {
    writing.json.open_list();
    for (const T& element : list) Codec<T>::write(element, writing);
    writing.json.close_list();
  }
  static void pack(const List& list, Packer& out) {
    out.count(list.size());
    for (const T& element : list) Codec<T>::pack(element, out);
  }
  static void unpack(Unpacker& in, List& out) {
    out.clear();
    for (auto left = in.count(); left > 0; --left) Codec<T>::unpack(in, out.emplace_back());
  }
  static void visit(List& list, const Visiting& visiting) {
    for (std::size_t index = 0; index < list.size(); ++index) {
      Codec<T>::visit(list[index],
                      {visiting.visitor, Path(visiting.path, index), visiting.constraints});
    }
  }
  static bool equal(const List& left, const List& right) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end(), Codec<T>::equal);
  }
};

template <class T>
struct Codec<Map<T>> {
  static Outline outline() { return {Shape::map, &type_of<T>()}; }
  static void read(Value in, Map<T>& out, const Reading& reading) {
    if (!in.is_map()) return reading.expected("an object", in);
    if (!check_count(in.size(), reading)) return;
    if (reading.fresh) out.clear();
    for (const Value member : in) {
      const Path path(reading.path, member.key());
      Reading inner{reading.problems, path, reading.constraints};
      if (member.is_null()) {
        out.erase(std::string(member.key()));
      } else if (check_text(member.key(), inner)) {
        const auto [entry, added] = out.try_emplace(std::string(member.key()));
        inner.fresh = added;
        Codec<T>::read(member, entry->second, inner);
      }
    }
    check_count(out.size(), reading);
  }
  static void write(const Map<T>& map, const Writing& writing) {
    writing.json.open_map();
    for (const auto& [key, value] : map) {
      writing.json.key(key);
      Codec<T>::write(value, writing);
    }
    writing.json.close_map();
  }
  static void pack(const Map<T>& map, Packer& out) {
    out.count(map.size());
    for (const auto& [key, value] : map) {
      out.text(key);
      Codec<T>::pack(value, out);
    }
  }
  static void unpack(Unpacker& in, Map<T>& out) {
    out.clear();
    for (auto left = in.count(); left > 0; --left) {
      const auto entry = out.try_emplace(out.end(), std::string(in.text()));
      Codec<T>::unpack(in, entry->second);
    }
  }
  static void visit(Map<T>& map, const Visiting& visiting) {
    Map<T> visited;
    while (!map.empty()) {
      auto entry = map.extract(map.begin());
      const std::string key = entry.key();
      const Path path(visiting.path, key);
      Codec<std::string>::visit(entry.key(), {visiting.visitor, path, visiting.constraints});
      Codec<T>::visit(entry.mapped(), {visiting.visitor, path});
      visited.insert(visited.end(), std::move(entry));
    }
    map = std::move(visited);
  }
  static bool equal(const Map<T>& left, const Map<T>& right) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [](const auto& a, const auto& b) {
                        return a.first == b.first && Codec<T>::equal(a.second, b.second);
                      });
  }
};

}  // namespace satchel
