#include "HunchComponent.h"

#include "Engine/World.h"
#include "GameFramework/Pawn.h"
#include "HunchSubsystem.h"

void UHunchComponent::BeginPlay()
{
	Super::BeginPlay();
	UHunchSubsystem* Hunch = UWorld::GetSubsystem<UHunchSubsystem>(GetWorld());
	// Guards think on the server, and their pawns replicate as any others do.
	if (Hunch && GetNetMode() != NM_Client)
	{
		Hunch->Join(*this);
	}
}

void UHunchComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	if (UHunchSubsystem* Hunch = UWorld::GetSubsystem<UHunchSubsystem>(GetWorld()))
	{
		Hunch->Leave(*this);
	}
	Super::EndPlay(EndPlayReason);
}

FVector UHunchComponent::GetFeet() const
{
	const APawn* Pawn = Cast<APawn>(GetOwner());
	return Pawn ? Pawn->GetNavAgentLocation() : GetComponentLocation();
}

float UHunchComponent::GetBodyRadius() const
{
	const APawn* Pawn = Cast<APawn>(GetOwner());
	return Pawn ? hunch::unreal::metres(Pawn->GetSimpleCollisionRadius()) : 0.0f;
}
