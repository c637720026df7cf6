#include "sim/space/pathfinding.h"

#include <fmt/format.h>

#include <queue>
#include <unordered_set>
#include <utility>

#include "base/text/text.h"
#include "sim/space/movement.h"
#include "sim/space/reach.h"
#include "sim/world/labels.h"

namespace satchel::sim {
namespace {

constexpr std::size_t kMaxVisited = 2'000'000;
constexpr std::size_t kMostVisitedFromGoal = 50'000;

// A* over the lines that the solids' edges lie on, once grown by the actor's size. Every gap that
// the actor fits through has such a line, however narrow it is, so no way is missed.
class PathSearch {
 public:
  PathSearch(const World& world, Vec3 start, Vec3 goal)
      : world_(world), start_(start), goal_(goal), xs_{start.x, goal.x}, ys_{start.y, goal.y} {
    for (const StaticObject& static_object : world.state().static_objects) {
      const Object& object = world[static_object.object];
      if (!static_object.is_solid() || !object.active || object.scene != world.state().scene)
        continue;
      const Box box = kept_out_by(object, world.rules().player.size);
      xs_.insert(xs_.end(), {box.left, box.right});
      ys_.insert(ys_.end(), {box.bottom, box.top});
    }
    for (std::vector<double>* lines : {&xs_, &ys_}) {
      std::ranges::sort(*lines);
      lines->erase(std::unique(lines->begin(), lines->end()), lines->end());
    }
  }

  // Returns a path from the start to the first grid point that is near enough, or an empty one if
  // none can be reached. Every such point must be inside `area`.
  std::vector<Vec3> run(const Box& area, const std::function<bool(Vec3)>& is_near_enough) {
    const Node first = node_at(std::ranges::lower_bound(xs_, start_.x) - xs_.begin(),
                               std::ranges::lower_bound(ys_, start_.y) - ys_.begin());
    offer(first, first, 0);
    for (bool has_looked_back = false; !open_.empty();) {
      const Node node = std::get<2>(open_.top());
      open_.pop();
      if (std::exchange(visits_[node].closed, true)) continue;
      if (is_near_enough(at_goal_height(point_of(node)))) return trace_back(node);
      if (visits_.size() > kMostVisitedFromGoal && !std::exchange(has_looked_back, true) &&
          is_walled_in(area, is_near_enough))
        return {};
      if (visits_.size() > kMaxVisited) {
        throw Error(ErrorCode::too_large,
                    "the way is too intricate to search; go by a nearer object");
      }
      expand(node);
    }
    return {};
  }

 private:
  using Node = std::size_t;
  // Estimated total, then distance to go, so that ties favour progress.
  using Candidate = std::tuple<double, double, Node>;

  struct Visit {
    Node from = 0;
    double cost = HUGE_VAL;
    bool closed = false;
  };

  Node node_at(std::size_t column, std::size_t row) const { return row * xs_.size() + column; }
  Vec3 point_of(Node node) const {
    return {xs_[node % xs_.size()], ys_[node / xs_.size()], start_.z};
  }
  Vec3 at_goal_height(Vec3 point) const { return {point.x, point.y, goal_.z}; }

  void offer(Node node, Node from, double cost) {
    visits_[node] = {from, cost};
    const Vec3 left = goal_ - point_of(node);
    const double to_go = std::abs(left.x) + std::abs(left.y);
    open_.emplace(cost + to_go, to_go, node);
  }

  template <class Visitor>
  void for_each_neighbour(Node node, const Visitor& visit) const {
    const std::size_t column = node % xs_.size();
    const std::size_t row = node / xs_.size();
    if (column > 0) visit(node - 1);
    if (column + 1 < xs_.size()) visit(node + 1);
    if (row > 0) visit(node - xs_.size());
    if (row + 1 < ys_.size()) visit(node + xs_.size());
  }

  bool is_clear(Node from, Node to) const {
    return !sweep(world_, point_of(from), point_of(to), world_.rules().player.size);
  }

  // Whether the goal is cut off from the start. It flood-fills from the goal, because filling a
  // small closed room is much quicker than searching all of a large level.
  bool is_walled_in(const Box& area, const std::function<bool(Vec3)>& is_near_enough) const {
    const auto lines_within = [](const std::vector<double>& lines, double low, double high) {
      return std::pair(std::ranges::lower_bound(lines, low) - lines.begin(),
                       std::ranges::upper_bound(lines, high) - lines.begin());
    };
    const auto [left, right] = lines_within(xs_, area.left, area.right);
    const auto [bottom, top] = lines_within(ys_, area.bottom, area.top);
    std::vector<Node> front;
    for (auto row = bottom; row < top && front.size() <= kMostVisitedFromGoal; ++row) {
      for (auto column = left; column < right; ++column) {
        const Node node = node_at(column, row);
        if (is_near_enough(at_goal_height(point_of(node)))) front.push_back(node);
      }
    }
    for (std::unordered_set<Node> flooded(front.begin(), front.end()); !front.empty();) {
      const Node node = front.back();
      front.pop_back();
      if (visits_.contains(node) || flooded.size() > kMostVisitedFromGoal) return false;
      for_each_neighbour(node, [&](Node before) {
        if (is_clear(before, node) && flooded.insert(before).second) front.push_back(before);
      });
    }
    return true;
  }

  void expand(Node node) {
    for_each_neighbour(node, [&](Node next) {
      const double cost = visits_[node].cost + (point_of(next) - point_of(node)).length();
      const auto known = visits_.find(next);
      if (known != visits_.end() && (known->second.closed || known->second.cost <= cost)) return;
      if (is_clear(node, next)) offer(next, node, cost);
    });
  }

  std::vector<Vec3> trace_back(Node node) {
    std::vector<Vec3> points{at_goal_height(point_of(node))};
    while (visits_[node].from != node) {
      node = visits_[node].from;
      points.push_back(point_of(node));
    }
    std::ranges::reverse(points);
    return points;
  }

  const World& world_;
  Vec3 start_;
  Vec3 goal_;
  std::vector<double> xs_;
  std::vector<double> ys_;
  std::unordered_map<Node, Visit> visits_;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> open_;
};

// Keeps only the points where a solid forces a turn.
std::vector<Vec3> straighten(const World& world, Vec3 from, const std::vector<Vec3>& points) {
  std::vector<Vec3> corners;
  for (std::size_t index = 0; index + 1 < points.size(); ++index) {
    if (sweep(world, from, points[index + 1], world.rules().player.size)) {
      from = points[index];
      corners.push_back(from);
    }
  }
  corners.push_back(points.back());
  return corners;
}

}  // namespace

std::vector<Vec3> find_path(const World& world, ActorHandle actor, ObjectHandle object) {
  const Object& goal = world[object];
  const Vec3 start = world[actor].position;
  const Size size = world.rules().player.size;
  if (!goal.active || goal.scene != world.state().scene) {
    throw Error(ErrorCode::blocked, fmt::format("{} is {}", object_label(world, object),
                                                goal.active ? "not in the current scene" : "gone"));
  }
  const auto contact = sweep(world, start, goal.position, size);
  if (!contact) return {goal.position};
  if (contact->solid == object) return {contact->position};

  const Box area = reach_box(world, goal.position).grown(goal.size.width / 2, goal.size.depth / 2);
  std::vector<Vec3> points = PathSearch(world, start, goal.position).run(area, [&](Vec3 point) {
    return is_in_reach(world, point, goal);
  });
  if (points.empty()) {
    throw Error(ErrorCode::blocked,
                fmt::format("{} has no way to {}; {} is the first thing in between",
                            quote(world[actor].name), object_label(world, object),
                            object_label(world, contact->solid)));
  }
  if (!sweep(world, points.back(), goal.position, size)) points.push_back(goal.position);
  return straighten(world, start, points);
}

std::vector<Vec3> find_path(const World& world, ActorHandle actor, Vec3 point) {
  const Vec3 start = world[actor].position;
  if (!sweep(world, start, point, world.rules().player.size)) return {point};
  const std::vector<Vec3> points =
      PathSearch(world, start, point).run(Box::around(point, 0), [&](Vec3 crossing) {
        return crossing == point;
      });
  if (!points.empty()) return straighten(world, start, points);
  throw Error(ErrorCode::blocked,
              fmt::format("{} has no way to [{}, {}]", quote(world[actor].name), point.x, point.y));
}

}  // namespace satchel::sim
