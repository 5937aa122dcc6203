from django.db import models


class Loan(models.Model):
    id = models.SlugField(primary_key=True)
    amount = models.DecimalField(max_digits=12, decimal_places=2)
    approved = models.BooleanField(null=True)


class Payout(models.Model):
    loan = models.ForeignKey(Loan, on_delete=models.PROTECT)
    amount = models.DecimalField(max_digits=12, decimal_places=2)
