// The benchmark's magnet walk, with Box2D as the spatial index and nothing else: no bags, events
// or protocol. Reads the counts of items and of ticks, each item's position, and then the player's
// at each tick. Prints the items collected, and the seconds for set-up and for the walk.
#include <box2d/box2d.h>

#include <chrono>
#include <cmath>
#include <iostream>
#include <vector>

namespace {

constexpr double kRadius = 4;
constexpr double kStep = 0.1;
constexpr double kCollect = 0.4;

struct Point {
  double x = 0;
  double y = 0;

  b2Vec2 narrowed(double shift = 0) const {
    return {static_cast<float>(x + shift), static_cast<float>(y + shift)};
  }
};

std::vector<Point> read_points(std::size_t count) {
  std::vector<Point> points(count);
  for (Point& point : points) std::cin >> point.x >> point.y;
  return points;
}

class Field : b2QueryCallback {
 public:
  explicit Field(std::vector<Point> items) : items_(std::move(items)) {
    b2CircleShape dot;
    dot.m_radius = 0.01F;
    b2FixtureDef sensor;
    sensor.shape = &dot;
    sensor.isSensor = true;
    for (std::size_t index = 0; index < items_.size(); ++index) {
      b2BodyDef body;
      body.position = items_[index].narrowed();
      body.userData.pointer = index;
      world_.CreateBody(&body)->CreateFixture(&sensor);
    }
    // Empties the broad phase's list of new bodies, which every removal would otherwise search.
    world_.Step(0, 1, 1);
  }

  int pull_towards(Point player) {
    near_.clear();
    world_.QueryAABB(this, {player.narrowed(-kRadius), player.narrowed(kRadius)});
    int collected = 0;
    for (b2Body* body : near_) {
      Point& item = items_[body->GetUserData().pointer];
      const Point offset{player.x - item.x, player.y - item.y};
      const double distance = std::sqrt(offset.x * offset.x + offset.y * offset.y);
      if (distance <= kCollect) {
        world_.DestroyBody(body);
        ++collected;
      } else if (distance <= kRadius) {
        item = {item.x + offset.x / distance * kStep, item.y + offset.y / distance * kStep};
        body->SetTransform(item.narrowed(), 0);
      }
    }
    return collected;
  }

 private:
  bool ReportFixture(b2Fixture* fixture) override {
    near_.push_back(fixture->GetBody());
    return true;
  }

  b2World world_{{0, 0}};
  std::vector<Point> items_;
  std::vector<b2Body*> near_;
};

}  // namespace

int main() {
  std::size_t item_count = 0;
  std::size_t ticks = 0;
  std::cin >> item_count >> ticks;
  std::vector<Point> items = read_points(item_count);
  const std::vector<Point> walk = read_points(ticks);

  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  Field field(std::move(items));
  const auto ready = Clock::now();
  int collected = 0;
  for (const Point player : walk) collected += field.pull_towards(player);
  const std::chrono::duration<double> walking = Clock::now() - ready;
  const std::chrono::duration<double> setting_up = ready - start;
  std::cout << collected << ' ' << setting_up.count() << ' ' << walking.count() << '\n';
}
