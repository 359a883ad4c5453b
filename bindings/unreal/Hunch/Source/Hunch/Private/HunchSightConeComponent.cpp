#include "HunchSightConeComponent.h"

#include "GameFramework/Actor.h"
#include "HunchCore/PackedCone.h"
#include "HunchObserverComponent.h"
#include "HunchSubsystem.h"
#include "Net/UnrealNetwork.h"

/** The centimetres by which the cone is lifted, so that the floor does not show through it. */
static constexpr double HunchConeLift = 5.0;

/** The longest array that the engine replicates by default. */
static constexpr size_t HunchMostKnots = 2048;

UHunchSightConeComponent::UHunchSightConeComponent(const FObjectInitializer& ObjectInitializer) : Super(ObjectInitializer)
{
	SetIsReplicatedByDefault(true);
	PrimaryComponentTick.bAllowTickOnDedicatedServer = true;
}

void UHunchSightConeComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(UHunchSightConeComponent, SentApex);
	DOREPLIFETIME(UHunchSightConeComponent, SentReach);
	DOREPLIFETIME(UHunchSightConeComponent, SentKnots);
}

void UHunchSightConeComponent::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* Function)
{
	Super::TickComponent(DeltaTime, TickType, Function);
	// A hidden cone is sent too, since a client may show it.
	const bool bSends = GetIsReplicated() && GetNetMode() != NM_Standalone && GetNetMode() != NM_Client;
	const UHunchObserverComponent* Observer = GetOwner()->FindComponentByClass<UHunchObserverComponent>();
	SecondsToSend = FMath::Max(SecondsToSend - DeltaTime, 0.0f);
	if (bSends && Observer && SecondsToSend == 0.0f)
	{
		SecondsToSend = 1.0f / FMath::Clamp(SendsPerSecond, 1.0f, 60.0f);
		PackForClients(*Observer);
	}
}

/** The cone in the library's space, which lasts until the next call. It is empty if the guards are not running. */
hunch::Span<const hunch::ConeVertex> UHunchSightConeComponent::ReadCone(const UHunchObserverComponent& Observer)
{
	UHunchSubsystem* Hunch = UWorld::GetSubsystem<UHunchSubsystem>(GetWorld());
	if (!Hunch || !Hunch->IsRunning() || Observer.GetHunchId() == 0)
	{
		return {};
	}
	// The player's height decides which cover is tall enough.
	const UHunchComponent* Player = Hunch->FindFirstTarget();
	const auto Cone = *Hunch->GetStage().world.sight_cone(hunch::GuardId(Observer.GetHunchId()),
		hunch::TargetId(Player ? Player->GetHunchId() : 0), FMath::Clamp(Light, 0.0f, 1.0f), ConeVertices);
	return {ConeVertices.data(), Cone.size()};
}

void UHunchSightConeComponent::PackForClients(const UHunchObserverComponent& Observer)
{
	SentKnots.Reset();
	const hunch::Span<const hunch::ConeVertex> Cone = ReadCone(Observer);
	if (Cone.size() > 0)
	{
		const hunch::unreal::Space& Space = UWorld::GetSubsystem<UHunchSubsystem>(GetWorld())->GetStage().space;
		std::vector<uint32_t> Words;
		SentApex = Observer.GetFeet();
		SentReach = hunch::unreal::pack_cone(Cone, Space.inward(SentApex), Words);
		SentKnots.Append(Words.data(), int32(std::min(Words.size(), HunchMostKnots)));
	}
}

void UHunchSightConeComponent::Shape(const UHunchObserverComponent& Observer, FLayer& Strong, FLayer& Faint)
{
	Strong.Opacity = Opacity;
	Faint.Opacity = CoverOpacity;
	hunch::unreal::Space Space{{SentApex.X, SentApex.Y, SentApex.Z}};
	const auto Add = [&](hunch::Vec3 Position, hunch::Stance Stance)
	{
		FLayer& Layer = Stance == hunch::Stance::Crouching ? Strong : Faint;
		Layer.Corners.Add(Space.outward<FVector>(Position) + FVector(0.0, 0.0, HunchConeLift));
	};
	if (GetNetMode() == NM_Client)
	{
		hunch::unreal::unpack_cone(SentKnots.GetData(), size_t(SentKnots.Num()), SentReach, Add);
	}
	else if (UHunchSubsystem* Hunch = UWorld::GetSubsystem<UHunchSubsystem>(GetWorld()))
	{
		Space = Hunch->GetStage().space;
		for (const hunch::ConeVertex& Vertex : ReadCone(Observer))
		{
			Add(Vertex.position, Vertex.stance);
		}
	}
}
