from django.urls import path
from loans import views

urlpatterns = [
    path("loans", views.apply),
    path("loans/<slug:loan_id>", views.progress),
    path("loans/<slug:loan_id>/review", views.review),
    path("webhooks/bank", views.hear_from_bank),
]
