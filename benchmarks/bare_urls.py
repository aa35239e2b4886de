"""URLs for `benchmarks.bare`: the site, and one more view. No wheel or image holds this module."""

from django.contrib.auth.models import Group
from django.http import HttpRequest, JsonResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt


@csrf_exempt
def insert_one_row(request: HttpRequest) -> JsonResponse:
    """Of a table that the site leaves empty."""
    return JsonResponse({"id": Group.objects.create(name=request.body.decode()).pk}, status=201)


urlpatterns = [path("api/bare/", insert_one_row), path("", include("mighty_site.urls"))]
