#include "HunchNavMesh.h"

#include "Engine/World.h"
#include "Misc/EngineVersionComparison.h"
#include "NavigationSystem.h"

#if WITH_RECAST
#include "Detour/DetourNavMesh.h"
#include "NavMesh/RecastHelpers.h"
#include "NavMesh/RecastNavMesh.h"

static void AddHunchTile(const ARecastNavMesh& NavMesh, const TArray<FNavPoly>& Polys, hunch::unreal::Floor& Floor)
{
	TArray<FVector> Outline;
	TArray<NavNodeRef> Neighbours;
	for (const FNavPoly& Poly : Polys)
	{
		Outline.Reset();
		Neighbours.Reset();
		NavMesh.GetPolyVerts(Poly.Ref, Outline);
		NavMesh.GetPolyNeighbors(Poly.Ref, Neighbours);
		Floor.add_polygon(Outline);
		for (const NavNodeRef Neighbour : Neighbours)
		{
			// Only Detour says which way a link goes.
			if (const dtOffMeshConnection* Link = NavMesh.GetRecastMesh()->getOffMeshConnectionByRef(Neighbour))
			{
				const FVector From = Recast2UnrealPoint(&Link->pos[0]), To = Recast2UnrealPoint(&Link->pos[3]);
				Floor.add_link(Neighbour, From, To, Link->getBiDirectional());
			}
		}
	}
}
#endif

hunch::unreal::Floor ReadHunchFloor(UWorld& World)
{
	hunch::unreal::Floor Floor;
#if WITH_RECAST
	const UNavigationSystemV1* Navigation = FNavigationSystem::GetCurrent<UNavigationSystemV1>(&World);
	const ARecastNavMesh* NavMesh =
		Navigation ? Cast<ARecastNavMesh>(Navigation->GetDefaultNavDataInstance()) : nullptr;
	if (!NavMesh || !NavMesh->GetRecastMesh())
	{
		return Floor;
	}
#if UE_VERSION_OLDER_THAN(5, 5, 0)
	TArray<int32> Tiles;
	for (int32 Index = 0; Index < NavMesh->GetNavMeshTilesCount(); ++Index)
	{
		Tiles.Add(Index);
	}
#else
	TArray<FNavTileRef> Tiles;
	NavMesh->GetAllNavMeshTiles(Tiles);
#endif
	TArray<FNavPoly> Polys;
	for (const auto& Tile : Tiles)
	{
		// A slot with no tile in it has no bounds.
		Polys.Reset();
		if (NavMesh->GetNavMeshTileBounds(Tile).IsValid && NavMesh->GetPolysInTile(Tile, Polys))
		{
			AddHunchTile(*NavMesh, Polys, Floor);
		}
	}
#endif
	return Floor;
}
