#include "HunchMeterComponent.h"

#include "Camera/PlayerCameraManager.h"
#include "HunchObserverComponent.h"
#include "Kismet/GameplayStatics.h"

void UHunchMeterComponent::Shape(const UHunchObserverComponent& Observer, FLayer& Strong, FLayer& Faint)
{
	const APlayerCameraManager* Viewer = UGameplayStatics::GetPlayerCameraManager(this, 0);
	if (!Viewer || Observer.Meter <= 0.0f)
	{
		return;
	}
	const FRotator View = Viewer->GetCameraRotation();
	const FVector Across = FRotator(0.0, View.Yaw + 90.0, 0.0).Vector() * BarSize.X;
	const FVector Up = FRotator(View.Pitch + 90.0, View.Yaw, 0.0).Vector() * BarSize.Y;
	const FVector Start = GetComponentLocation() + FVector(0.0, 0.0, BarLift) + (Across + Up) * -0.5;
	const auto AddBar = [&](FLayer& Layer, double From, double To)
	{
		const FVector Left = Start + Across * From, Right = Start + Across * To;
		for (const FVector& Corner : {Left, Right, Right + Up, Left, Right + Up, Left + Up})
		{
			Layer.Corners.Add(Corner);
		}
	};
	const double Filled = FMath::Clamp(double(Observer.Meter), 0.0, 1.0);
	AddBar(Strong, 0.0, Filled);
	AddBar(Faint, Filled, 1.0);
	Faint.Opacity = 0.2f;
}
