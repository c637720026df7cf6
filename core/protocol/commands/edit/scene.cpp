#include <fmt/format.h>

#include <set>
#include <utility>

#include "base/text/number.h"
#include "base/text/text.h"
#include "protocol/commands/edit/listing.h"

namespace satchel::protocol {
namespace {

struct ObjectId {
  std::int64_t id = 0;

  static void describe(Fields<ObjectId>& fields) {
    fields.add("id", &ObjectId::id, "The object's id");
  }
};

struct AddParams {
  Patch<SceneObject> value;

  static void describe(Fields<AddParams>& fields) {
    fields.add("value", &AddParams::value, "The new object").required();
  }
};

ObjectId add(Draft& draft, const AddParams& params) {
  const std::size_t before = draft.project().count(kObjects);
  const std::int64_t id =
      parse_integer(draft.upsert(kObjects, params.value.value, Path("value"))).value();
  if (draft.project().count(kObjects) > before) return {id};
  throw error_at(
      ErrorCode::conflict, "/value/id",
      fmt::format("there is already an object {}; use scene.update, or leave the id out", id));
}

struct TargetParams {
  ObjectRef id;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("id", &TargetParams::id, "Which object").required();
  }
};

struct UpdateParams : TargetParams {
  Patch<SceneObject> patch;

  static void describe(Fields<UpdateParams>& fields) {
    TargetParams::describe(fields);
    fields.add("patch", &UpdateParams::patch, "Merged onto the object; null removes a part")
        .required();
  }
};

ObjectId update(Draft& draft, const UpdateParams& params) {
  const Path path("patch");
  auto object = unpack<SceneObject>(draft.project().object(params.id, Path("id")));
  const std::int64_t id = *object.id;
  params.patch.apply(object, {draft.problems(), path, kUnconstrained, false});
  if (std::exchange(object.id, id) != id) {
    draft.problems().push_back(
        {"/patch/id", "an object's id cannot change; remove it and add another"});
  }
  draft.put(object, path);
  return {id};
}

std::int64_t remove_object(Draft& draft, const ObjectRef& object, const Path& path) {
  const std::string key(draft.project().object(object, path).key());
  draft.remove(key, path);
  return object_id(key);
}

ObjectId delete_object(Draft& draft, const TargetParams& params) {
  return {remove_object(draft, params.id, Path("id"))};
}

struct ObjectGetParams : ListParams {
  std::optional<ObjectRef> id;
  std::optional<std::string> scene;
  std::optional<std::int64_t> after;

  static void describe(Fields<ObjectGetParams>& fields) {
    fields.add("id", &ObjectGetParams::id, "Give this one object instead of the list");
    fields.add("scene", &ObjectGetParams::scene, "List only this scene");
    fields.add("after", &ObjectGetParams::after, "List from the id after this one")
        .range(0, kMaxObjectId);
    ListParams::describe(fields);
  }
};

struct ObjectGetResult {
  std::optional<Excerpt<SceneObject>> object;
  std::optional<Sequence<Excerpt<SceneObject>>> objects;
  std::optional<std::int64_t> next;

  static void describe(Fields<ObjectGetResult>& fields) {
    fields.add("object", &ObjectGetResult::object, "With an id: that object").omit_default();
    fields.add("objects", &ObjectGetResult::objects, "In id order").omit_default();
    fields.add("next", &ObjectGetResult::next, "The `after` of the next page, if there is one")
        .omit_default();
  }
};

void require_scene(const Project& project, const std::string& name) {
  const std::vector<std::string> scenes = project.scenes();
  if (std::ranges::binary_search(scenes, name)) return;
  throw error_at(
      ErrorCode::not_found, "/scene",
      fmt::format("no object is in scene {}{}", quote(name), did_you_mean(name, scenes)));
}

ObjectGetResult get_object(const Project& project, const ObjectGetParams& params) {
  if (params.id) {
    return {Excerpt<SceneObject>{unpack<SceneObject>(project.object(*params.id, Path("id"))),
                                 params.mask<SceneObject>()}};
  }
  std::function<bool(const SceneObject&)> filter;
  if (params.scene)
    filter = [&](const SceneObject& object) { return object.scene == *params.scene; };
  const Page<SceneObject> page(project, params, params.after ? object_key(*params.after) : "",
                               filter);
  if (params.scene && page.records.empty()) require_scene(project, *params.scene);
  return {{},
          page.listing(),
          page.has_more ? std::optional(object_id(page.records.back().key())) : std::nullopt};
}

struct ObjectBatchParams {
  Sequence<Patch<SceneObject>> objects;
  std::vector<ObjectRef> remove;

  static void describe(Fields<ObjectBatchParams>& fields) {
    fields
        .add("objects", &ObjectBatchParams::objects,
             "Each is merged onto the object with its id, or makes one")
        .max_count(kMaxBatch);
    fields
        .add("remove", &ObjectBatchParams::remove, "Objects to remove, before the others are added")
        .max_count(kMaxBatch)
        .unique();
  }
};

struct ObjectBatchResult : Tally {
  std::vector<std::int64_t> ids;

  static void describe(Fields<ObjectBatchResult>& fields) {
    Tally::describe(fields);
    fields.add("ids", &ObjectBatchResult::ids, "Of the objects given, in the same order")
        .any_count();
  }
};

ObjectBatchResult batch_objects(Draft& draft, const ObjectBatchParams& params) {
  for (std::size_t index = 0; index < params.remove.size(); ++index) {
    remove_object(draft, params.remove[index], Path(Path("remove"), index));
  }
  std::vector<std::int64_t> ids = draft.ids_for(untyped(params.objects));
  Tally tally = draft.upsert_all(kObjects, untyped(params.objects), Path("objects"));
  tally.removed = std::ssize(params.remove);
  return {tally, std::move(ids)};
}

}  // namespace

Commands scene_commands() {
  return {
      command<add>(
          "scene.add", "Place an object",
          R"({"value": {"id": 12, "position": [3, 0], "pickup": {"item": "herb", "count": 2}}})"),
      command<update>("scene.update", "Change an object",
                      R"({"id": 12, "patch": {"position": [4, 1]}})"),
      command<get_object>("scene.get", "Read the objects, or one object", R"({"id": 12})"),
      command<delete_object>("scene.remove", "Remove an object", R"({"id": 12})"),
      command<batch_objects>(
          "scene.batch", "Place, change and remove many objects in one step",
          R"({"objects": [{"name": "wall", "position": [6, 0], "size": [1, 8], "solid": true}]})"),
  };
}

}  // namespace satchel::protocol
