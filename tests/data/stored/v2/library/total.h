#pragma once

typedef TOTAL total;
