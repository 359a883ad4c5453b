#include "HunchNavMesh.h"

#include "Engine/World.h"
#include "HunchTeleporterArea.h"
#include "Misc/EngineVersionComparison.h"
#include "NavigationSystem.h"

#if WITH_RECAST
#include "Detour/DetourNavMesh.h"
#include "NavMesh/RecastHelpers.h"
#include "NavMesh/RecastNavMesh.h"

static const ARecastNavMesh* FindHunchNavMesh(UWorld& World)
{
	const UNavigationSystemV1* Navigation = FNavigationSystem::GetCurrent<UNavigationSystemV1>(&World);
	const ARecastNavMesh* NavMesh =
		Navigation ? Cast<ARecastNavMesh>(Navigation->GetDefaultNavDataInstance()) : nullptr;
	return NavMesh && NavMesh->GetRecastMesh() ? NavMesh : nullptr;
}

/** A disabled smart link stays in the navmesh, and only its area changes. */
static bool IsHunchLinkEnabled(const ARecastNavMesh& NavMesh, NavNodeRef Link)
{
	return NavMesh.GetPolyAreaID(Link) != RECAST_NULL_AREA;
}

static hunch::Access HunchLinkAccess(const ARecastNavMesh& NavMesh, NavNodeRef Link)
{
	const UClass* Area = NavMesh.GetAreaClass(int32(NavMesh.GetPolyAreaID(Link)));
	const UHunchTeleporterArea* Teleporter = Area ? Cast<UHunchTeleporterArea>(Area->GetDefaultObject()) : nullptr;
	return Teleporter ? hunch::Access(Teleporter->GetAccess()) : hunch::Access::Everyone;
}

/** A polygon's outline may pass far over or under a hill. Its detail mesh, where it has one, follows the ground. */
static void AddHunchPolygon(
	const dtNavMesh& Detour, NavNodeRef Ref, const TArray<FVector>& Outline, hunch::unreal::Floor& Floor)
{
	const dtMeshTile* Tile = nullptr;
	const dtPoly* Poly = nullptr;
	Detour.getTileAndPolyByRefUnsafe(Ref, &Tile, &Poly);
	const dtPolyDetail& Detail = Tile->detailMeshes[Poly - Tile->polys];
	if (Detail.vertCount == 0)
	{
		Floor.add_polygon(Outline);
		return;
	}
	for (int32 Triangle = 0; Triangle < int32(Detail.triCount); ++Triangle)
	{
		FVector Corners[3];
		for (int32 Corner = 0; Corner < 3; ++Corner)
		{
			// The outline's corners are numbered first, and the detail mesh's own points after them.
			const int32 Index = Tile->detailTris[(int32(Detail.triBase) + Triangle) * 4 + Corner];
			Corners[Corner] = Index < Outline.Num() ? Outline[Index]
				: Recast2UnrealPoint(&Tile->detailVerts[(int32(Detail.vertBase) + Index - Outline.Num()) * 3]);
		}
		Floor.add_polygon(Corners);
	}
}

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
		AddHunchPolygon(*NavMesh.GetRecastMesh(), Poly.Ref, Outline, Floor);
		for (const NavNodeRef Neighbour : Neighbours)
		{
			// Only Detour says which way a link goes.
			if (const dtOffMeshConnection* Link = NavMesh.GetRecastMesh()->getOffMeshConnectionByRef(Neighbour))
			{
				const FVector From = Recast2UnrealPoint(&Link->pos[0]), To = Recast2UnrealPoint(&Link->pos[3]);
				Floor.add_link(Neighbour, From, To, Link->getBiDirectional(), IsHunchLinkEnabled(NavMesh, Neighbour),
					HunchLinkAccess(NavMesh, Neighbour));
			}
		}
	}
}
#endif

hunch::unreal::Floor ReadHunchFloor(UWorld& World, FString& NavMeshName)
{
	hunch::unreal::Floor Floor;
#if WITH_RECAST
	const ARecastNavMesh* NavMesh = FindHunchNavMesh(World);
	if (!NavMesh)
	{
		return Floor;
	}
	NavMeshName = NavMesh->GetActorNameOrLabel();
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

bool HasHunchLinkSwitched(UWorld& World, const hunch::unreal::Floor& Floor)
{
#if WITH_RECAST
	if (const ARecastNavMesh* NavMesh = FindHunchNavMesh(World))
	{
		for (const auto& Link : Floor.links())
		{
			if (IsHunchLinkEnabled(*NavMesh, Link.first) != Link.second.is_enabled ||
				HunchLinkAccess(*NavMesh, Link.first) != Link.second.access)
			{
				return true;
			}
		}
	}
#endif
	return false;
}
