#include "HunchSightConeComponent.h"

#include "HunchObserverComponent.h"
#include "HunchSubsystem.h"

void UHunchSightConeComponent::Shape(const UHunchObserverComponent& Observer, FLayer& Strong, FLayer& Faint)
{
	UHunchSubsystem* Hunch = UWorld::GetSubsystem<UHunchSubsystem>(GetWorld());
	if (!Hunch || !Hunch->IsRunning() || Observer.GetHunchId() == 0)
	{
		return;
	}
	// The player's height decides which cover is tall enough.
	const UHunchComponent* Player = Hunch->FindFirstTarget();
	const hunch::unreal::Stage& Stage = Hunch->GetStage();
	const hunch::Filled<hunch::ConeVertex> Cone = Stage.world.sight_cone(hunch::GuardId(Observer.GetHunchId()),
		hunch::TargetId(Player ? Player->GetHunchId() : 0), FMath::Clamp(Light, 0.0f, 1.0f), ConeVertices);
	Strong.Opacity = Opacity;
	Faint.Opacity = CoverOpacity;
	for (const hunch::ConeVertex& Vertex : *Cone)
	{
		// The cone is lifted so that the floor does not show through it.
		FLayer& Layer = Vertex.stance == hunch::Stance::Crouching ? Strong : Faint;
		Layer.Corners.Add(Stage.space.outward<FVector>(Vertex.position) + FVector(0.0, 0.0, 3.0));
	}
}
