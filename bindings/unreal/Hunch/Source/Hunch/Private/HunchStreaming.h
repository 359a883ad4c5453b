#pragma once

#include "CoreMinimal.h"
#include "HunchNative.h"

class AActor;
class ULevel;
class UWorld;

/** Whether a world that streams is building its navmesh, whose new tiles come some frames after their level. */
bool IsHunchFloorStreamingIn(UWorld& World);

/** Whether an actor in the editor is kept out by its runtime data layers as a game begins. It is false in play. */
bool IsHunchActorAbsentAtStart(const AActor& Actor);

/** Which parts of a world are loaded at one moment. That tells a deleted wall or floor from one that is only unloaded. */
class FHunchStreaming
{
public:
	explicit FHunchStreaming(UWorld& InWorld);

	/** The hash of a streamed level's name, which is the same in the editor and in play, or 0 for the persistent level or a cell. */
	uint64_t NameOf(const ULevel* Level) const;

	/** Whether the streamed level of that name is unloaded, invisible or being hidden. */
	bool IsHidden(uint64_t Name) const;

	/** Whether World Partition has loaded all that is at a place. It is true in any other kind of world. */
	bool IsLoaded(const hunch::unreal::Point& Place);

private:
	UWorld& World;
	std::map<const ULevel*, uint64_t> Names;
	std::vector<uint64_t> Hidden;
	/** The engine's answers, each for a cube of space, since a map may lack many thousands of polygons. */
	std::map<std::array<double, 3>, bool> Cubes;
};
