"""Each request may be repeated. None checks credentials, which a real service must."""

from datetime import timedelta
from decimal import Decimal

from django import forms
from django.db import transaction
from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET, require_POST

from flowlane.contrib.django import engine, outbox
from loans.models import Loan, Payout

# For as long as the bank retries: an event's id is remembered only while its message is kept.
RETRY_WINDOW = timedelta(days=3)


class Application(forms.Form):
    loan_id = forms.SlugField(max_length=50)
    amount = forms.DecimalField(min_value=Decimal(1), max_digits=12, decimal_places=2)


class Verdict(forms.Form):
    verdict = forms.ChoiceField(choices=[("approve", "Approve"), ("decline", "Decline")])


class Settlement(forms.Form):
    event_id = forms.SlugField(max_length=50)
    loan_id = forms.SlugField(max_length=50)


@require_POST
def apply(request: HttpRequest) -> JsonResponse:
    if not (form := Application(request.POST)).is_valid():
        return JsonResponse(form.errors, status=400)
    id, amount = form.cleaned_data["loan_id"], form.cleaned_data["amount"]
    with transaction.atomic():  # there is a loan with its process, or neither
        _, created = Loan.objects.get_or_create(id=id, defaults={"amount": amount})
        if created:
            outbox.start("loan", {"loanId": id, "amount": amount}, business_id=id)
    return JsonResponse({"progress": f"/loans/{id}"}, status=201 if created else 200)


@require_POST
def review(request: HttpRequest, loan_id: str) -> JsonResponse:
    if not (form := Verdict(request.POST)).is_valid():
        return JsonResponse(form.errors, status=400)
    instances = engine.query.instances(process_id="loan", business_id=loan_id)
    tasks = engine.query.user_tasks(instance_key=instances[0].key) if instances else []
    with transaction.atomic():
        loan = get_object_or_404(Loan.objects.select_for_update(), id=loan_id)
        if loan.approved is None:  # the first verdict stands
            if not tasks:
                return JsonResponse({"error": "the loan is not up for review yet"}, status=409)
            loan.approved = form.cleaned_data["verdict"] == "approve"
            loan.save()
            outbox.complete_user_task(tasks[0].key, {"approved": loan.approved})
    return JsonResponse({"approved": loan.approved})


@require_POST
def hear_from_bank(request: HttpRequest) -> JsonResponse:
    if not (form := Settlement(request.POST)).is_valid():
        return JsonResponse(form.errors, status=400)
    event = form.cleaned_data
    outbox.publish_message("payout-settled", event["loan_id"], ttl=RETRY_WINDOW, message_id=event["event_id"])
    return JsonResponse({})


@require_GET
def progress(request: HttpRequest, loan_id: str) -> JsonResponse:
    loan = get_object_or_404(Loan, id=loan_id)
    instances = engine.query.instances(process_id="loan", business_id=loan.id)
    steps = engine.query.elements(instances[0].key)[1:] if instances else []
    at = steps[-1].name if steps else "Applied"
    return JsonResponse({"at": at, "payouts": Payout.objects.filter(loan=loan).count()})
