#include "HunchDrawing.h"

#include "DrawDebugHelpers.h"

void DrawHunch(const UWorld* World, const hunch::unreal::Stage& Stage, const FVector* Place, float StoreyHeight,
	std::vector<hunch::Line>& Lines)
{
#if ENABLE_DRAW_DEBUG
	using EKind = hunch::LineKind;
	const EKind All = EKind::Zone | EKind::Route | EKind::Belief | EKind::Sound | EKind::Fixture | EKind::Room |
		EKind::Opening;
	// The library counts a floor as half a metre higher than it is.
	const float Middle = Place ? Stage.space.inward(*Place).y + 0.5f : 0.0f, Half = hunch::unreal::metres(StoreyHeight) / 2;
	const hunch::Filled<hunch::Line> Drawn =
		Place ? Stage.world.storey_lines(uint32(All), Middle - Half, Middle + Half, Lines) : Stage.world.draw(All, Lines);
	for (const hunch::Line& Line : *Drawn)
	{
		const FVector From = Stage.space.outward<FVector>(Line.from), To = Stage.space.outward<FVector>(Line.to);
		if (Line.kind == EKind::Belief)
		{
			// The root keeps a thinly spread belief in view.
			DrawDebugLine(World, From, From + FVector(0.0, 0.0, 300.0 * std::sqrt(double(Line.value))), FColor::Red);
		}
		else if (From == To)
		{
			DrawDebugPoint(World, From, 10.0f, FColor::Cyan);
		}
		else
		{
			const FColor Colour = Line.kind == EKind::Zone ? FColor::Yellow
				: Line.kind == EKind::Route ? FColor::Green
				: Line.kind == EKind::Sound ? FColor::Orange
				: Line.kind == EKind::Room || Line.kind == EKind::Opening ? FColor::White
				: FColor::Cyan;
			DrawDebugLine(World, From, To, Colour);
		}
	}
#endif
}
