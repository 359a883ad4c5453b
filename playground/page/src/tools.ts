// The editor's tools, each with its key, its icon and its help.

import * as icons from "lucide-preact";

import type { Tool } from "./protocol";

export const tools: { id: Tool; key: string; icon: icons.LucideIcon; help: string }[] = [
  { id: "select", key: "v", icon: icons.MousePointer2, help: "Click something to change it, or drag it to move it." },
  {
    id: "wall",
    key: "w",
    icon: icons.BrickWall,
    help: "Drag a line of wall, or drag across for the four walls of a room.",
  },
  { id: "floor", key: "f", icon: icons.Grid2x2, help: "Drag to clear a rectangle of floor." },
  { id: "door", key: "d", icon: icons.DoorOpen, help: "Click a doorway, or a wall of a grid." },
  { id: "guard", key: "g", icon: icons.Shield, help: "Press where it stands, and drag the way that it faces." },
  {
    id: "route",
    key: "r",
    icon: icons.Route,
    help: "Click a guard, and then each stop. Drag from a new stop to have it look that way.",
  },
  {
    id: "lamp",
    key: "l",
    icon: icons.Lightbulb,
    help: "Click, or drag as far as it should shine. Lamps matter once the ambient light is lowered.",
  },
  { id: "locker", key: "k", icon: icons.Archive, help: "Click to place somewhere to hide." },
  { id: "prize", key: "p", icon: icons.Gem, help: "Click to place a gem. The player must steal them all." },
  { id: "exit", key: "x", icon: icons.LogOut, help: "Click to place a way out." },
  { id: "start", key: "s", icon: icons.Footprints, help: "Click where the player begins." },
  {
    id: "room",
    key: "n",
    icon: icons.Tag,
    help: "Click in a room and then name it, so that guards can talk about it.",
  },
  { id: "erase", key: "e", icon: icons.Eraser, help: "Click something to remove it, or drag over several." },
];
