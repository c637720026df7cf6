/* A game with a Lua and a locale of its own. It plays a project's first moment, and prints the
 * state. Usage: host_game PROJECT */
#include <lauxlib.h>
#include <locale.h>
#include <satchel.h>
#include <stdio.h>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  lua_State* lua = luaL_newstate();
  if (setlocale(LC_ALL, "") == NULL) return 2;
  const struct lconv* conventions = localeconv();

  satchel_project* project = satchel_open(argv[1], 0);
  satchel_free(satchel_request(project, "{\"command\": \"play.start\"}"));
  satchel_step(project, NULL, 120);
  char* state = satchel_request(project, "{\"command\": \"play.state\"}");
  puts(state);
  satchel_free(state);
  satchel_close(project);

  if (luaL_dostring(lua, "return 6 * 7")) return 1;
  printf("%d %.1f %s\n", (int)lua_tointeger(lua, -1), 0.5, conventions->decimal_point);
  lua_close(lua);
  return 0;
}
